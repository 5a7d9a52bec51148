"""Storing a replay in place of what stood."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.models import Action, Checkpoint, Correction, JournalEntry, RollBatch
from campaigns.models.editions import InEditions
from campaigns.services.campaign import size
from campaigns.services.history.editions import DraftEdition
from campaigns.services.history.replaying import Dormancy, Replay, batches_after
from campaigns.services.history.scope import after, after_in_each
from campaigns.services.history.thinning import thin_out
from campaigns.services.jobs import effort
from campaigns.services.locked_campaign import LockedCampaign
from campaigns.services.site import slices

_SLICES_AT_ONCE = 4  # more than this is written ahead, as a draft edition
_WORK_PER_ROW = 5


class _Line(NamedTuple):
    pk: int
    action: str
    who: str
    at: int
    entry: int
    struck: str
    size: int


class Rewrite:
    """What a replay changes in the stored history.

    It is worked out with no lock, and holds for as long as the campaign's revision does.
    What an action once told stays, struck through, when it no longer stands.
    """

    def __init__(
        self, replay: Replay, withdrawn: Iterable[Action] = (), restored: Collection[Action] = ()
    ) -> None:
        """`withdrawn` are the actions that are undone or amended, as they stood."""
        self._replay = replay
        self._draft: DraftEdition | None = None
        self._withdrawn: list[int] = []
        self._impossible: list[int] = []
        self._retold: list[tuple[int, int]] = []  # each with its size
        self._more_struck = 0
        self._sort_lines({action.key: action for action in withdrawn})
        for line in _undone_lines(replay, restored):
            self._retell(line)
        batches = batches_after(replay.campaign, replay.start, replay.parties)
        found = list(batches.values_list("pk", slices.size_in_bytes(RollBatch), "count"))
        self._rerolled = [(pk, length) for pk, length, _ in found]
        self._rolls_dropped = sum(count for _, _, count in found)

    @cached_property
    def is_long(self) -> bool:
        """Whether it is too much for one transaction."""
        old_bytes = sum(length for _, length in chain(self._retold, self._rerolled))
        return (
            self._rows > _SLICES_AT_ONCE * slices.ROWS_A_SLICE
            or old_bytes + self._replay.journal.size > _SLICES_AT_ONCE * slices.BYTES_A_SLICE
        )

    def write_ahead(self) -> None:
        """Write most of it where nobody sees it yet. It raises `Overtaken` if it is out of date."""
        effort.expect(self._rows * _WORK_PER_ROW)
        draft, done = DraftEdition(self._replay.campaign), 0
        for model, keys in self._old_rows():
            draft.drop(model, keys)
            effort.spend(0, (done := done + len(keys)) / self._rows)
        for rows in self._new_rows():
            draft.add(rows)
            effort.spend(0, (done := done + len(rows)) / self._rows)
        self._draft = draft

    def store(self, locked: LockedCampaign, caption: str = "") -> None:
        """`caption` says who has withdrawn the actions, and why."""
        replay, campaign = self._replay, locked.campaign
        _update(JournalEntry.all_editions.all(), self._withdrawn, struck=caption)
        _update(JournalEntry.all_editions.all(), self._impossible, struck=JournalEntry.IMPOSSIBLE)
        self._replace_rows()
        campaign.size += replay.journal.size - size.size_of_lengths(n for _, n in self._retold)
        campaign.lines_struck += self._more_struck
        campaign.rolls_recorded += sum(batch.count for batch in replay.rolls) - self._rolls_dropped
        campaign.checkpoints.filter(number__gt=replay.start.number).delete()
        if Checkpoint.objects.bulk_create(replay.checkpoints):
            thin_out(campaign, replay.campaign_state)
        store_dormancy(replay)
        _store_moves(replay)
        campaign.last_checkpoint = replay.last_checkpoint
        campaign.work_since_checkpoint = replay.work
        locked.campaign_state = replay.campaign_state

    @property
    def _rows(self) -> int:
        replay = self._replay
        return len(self._retold) + len(self._rerolled) + len(replay.journal) + len(replay.rolls)

    def _old_rows(self) -> Iterator[tuple[type[InEditions], list[int]]]:
        yield from ((JournalEntry, keys) for keys in slices.sliced(self._retold))
        yield from ((RollBatch, keys) for keys in slices.sliced(self._rerolled))

    def _new_rows(self) -> Iterator[list[Any]]:
        return chain(slices.slices_of(self._replay.journal), slices.slices_of(self._replay.rolls))

    def _replace_rows(self) -> None:
        if self._draft:
            self._draft.publish()
            return
        for model, keys in self._old_rows():
            model.all_editions.filter(pk__in=keys).delete()
        for rows in self._new_rows():
            type(rows[0]).all_editions.bulk_create(rows)

    def _sort_lines(self, withdrawn: dict[str, Action]) -> None:
        replay = self._replay
        left_out = _left_out(replay)
        for line in _lines_since_the_start(replay):
            if line.struck not in ("", JournalEntry.IMPOSSIBLE):
                continue
            silent = line.action in replay.silent
            if line.action in withdrawn and _is_told_by(line, withdrawn[line.action]):
                self._strike(line, self._withdrawn)
            elif (silent and line.action in replay.dormant) or (line.action, line.who) in left_out:
                self._strike(line, self._impossible)
            elif not (silent and line.struck):
                self._retell(line)

    def _strike(self, line: _Line, along_with: list[int]) -> None:
        along_with.append(line.pk)
        self._more_struck += not line.struck

    def _retell(self, line: _Line) -> None:
        self._retold.append((line.pk, line.size))
        self._more_struck -= bool(line.struck)


def store_dormancy(replay: Replay) -> None:
    changed = defaultdict(list)
    for action in replay.actions:
        if (found := replay.dormancy_of(action)) != Dormancy.of(action):
            changed[found].append(action.pk)
    for found, keys in changed.items():
        _update(Action.objects.all(), keys, dormant=found.why, dormant_for=found.who)


def _store_moves(replay: Replay) -> None:
    moved = defaultdict(list)
    for action in replay.rehoming.moved if replay.rehoming else ():
        moved[action.party, action.entered_in].append(action.pk)
    for (party, entered_in), keys in moved.items():
        _update(Action.objects.all(), keys, party=party, entered_in=entered_in)


def _update(rows: QuerySet[Any], keys: Iterable[int], **values: Any) -> None:
    """In several statements, since one can take only so many parameters."""
    for some in slices.sliced((key, 0) for key in keys):
        rows.filter(pk__in=some).update(**values)


def _lines_since_the_start(replay: Replay) -> Iterator[_Line]:
    start, parties = replay.start, replay.parties
    for rows in [after(start)] if parties is None else after_in_each(start, parties):
        yield from _lines(replay.campaign.journal.filter(rows))


def _undone_lines(replay: Replay, actions: Collection[Action]) -> Iterator[_Line]:
    """They are not sought by time, since they go back with a clock that is turned back."""
    entries, keys = [0, *(each.entry for each in actions)], [each.key for each in actions]
    told = replay.campaign.journal.filter(entry__in=entries, action__in=keys)
    return _lines(told.filter(struck__startswith=Correction.Kind.UNDO.label))


def _lines(rows: QuerySet[JournalEntry]) -> Iterator[_Line]:
    columns = (*_Line._fields[:-1], slices.size_in_bytes(JournalEntry))
    return map(_Line._make, rows.values_list(*columns).iterator())


def _is_told_by(line: _Line, action: Action) -> bool:
    """What a plan has done since is told under its key, as the clock's doing: with entry 0."""
    return (line.at, line.entry) == action.position or (not line.entry and line.at >= action.at)


def _left_out(replay: Replay) -> set[tuple[str, str]]:
    """Each action that stands for some characters, with each of whom it now tells nothing."""
    pairs = {(key, who) for key, dormancy in replay.dormant.items() for who in dormancy.who}
    return pairs - {(row.action, row.who) for row in replay.journal} if pairs else pairs
