"""Replaying a campaign from its seal, and comparing all that is stored with what comes out."""

import zlib
from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from msgspec import DecodeError, json

from campaigns.models import Action, Campaign, Checkpoint, Correction, JournalEntry
from campaigns.services.history.long_skips import SkipSpan
from campaigns.services.history.replaying import Replay, prepare_replay
from campaigns.services.history.scope import after
from campaigns.services.storing import WoundRow, checkpoint_of, wound_rows
from rules import storage
from rules.events import Event
from rules.party import CampaignState
from rules.timers import NEVER

DORMANT_FOR = "for whom actions are dormant"

_unworded = attrgetter("kind", "who", "what", "cause", "value", "audience", "at", "entry")


class Audit(NamedTuple):
    replay: Replay
    faults: list[str]  # the parts that differ, in words


def audit(campaign: Campaign, budget: int = NEVER) -> Audit:
    """Replay a campaign, and name what differs from what is stored.

    It writes nothing, and raises a `Refusal` if the replay exceeds the budget.
    """
    checkpoints = campaign.checkpoints.order_by("number")
    seal = checkpoints.filter(sealed=True).last()
    start = seal or _beginning(campaign)
    replay = prepare_replay(campaign, start, campaign.actions.filter(after(start)), budget)
    replay.makes_checkpoints = False
    stored = storage.load(campaign.state)
    faults = [] if seal or checkpoints.filter(number=0).exists() else ["checkpoint 0"]
    faults += _run_through(replay, checkpoints.filter(number__gte=start.number).iterator(8), stored)
    faults += [
        f"the state of party {key}"
        for key in sorted(stored.parties.keys() | replay.campaign_state.parties.keys())
        if stored.parties.get(key) != replay.campaign_state.parties.get(key)
    ]
    rows = campaign.wounds.values_list("key", *WoundRow._fields)
    if {key: tuple(row) for key, *row in rows} != wound_rows(replay.campaign_state):
        faults.append("the wound rows")
    found = [(action, replay.dormancy_of(action)) for action in replay.actions]
    if any(bool(action.dormant) != bool(dormancy.why) for action, dormancy in found):
        faults.append("which actions are dormant")
    elif any(tuple(action.dormant_for) != dormancy.who for action, dormancy in found):
        faults.append(DORMANT_FOR)
    if not _journal_agrees(replay):
        faults.append("the journal")
    return Audit(replay, faults)


def tell_the_same(
    one: Iterable[JournalEntry], other: Iterable[JournalEntry], skips: Collection[SkipSpan]
) -> bool:
    """Whether two sets of rows hold the same events, however their routine runs are sliced.

    Routine that these skips leave out does not count. Sums of hashes are compared, so that a
    journal of any length takes no memory.
    """
    return _sum_up(_contents(one, skips)) == _sum_up(_contents(other, skips))


def _sum_up(contents: Iterable[Hashable]) -> int:
    # The hashes of tuples that differ by small numbers can cancel out. Those of texts do not.
    return sum(hash(json.encode(each)) for each in contents)


def _events_in(row: JournalEntry) -> list[Event]:
    return json.decode(row.run or f"[{row.event}]", type=list[Event])


def _beginning(campaign: Campaign) -> Checkpoint:
    """Make the first checkpoint afresh, so that the stored one is checked like any other."""
    first = campaign.parties.earliest("pk")
    return checkpoint_of(campaign, storage.first_state(first.key, campaign.ruleset), 0)


def _run_through(
    replay: Replay, checkpoints: Iterable[Checkpoint], present: CampaignState
) -> Iterator[str]:
    """Run to the present by way of each checkpoint, and name those that differ.

    A checkpoint can have each party at another time, so each party's actions wait their turn.
    """
    waiting: dict[str, deque[Action]] = defaultdict(deque)
    for action in replay.actions:
        waiting[action.party].append(action)
    for checkpoint in checkpoints:
        positions = {party: (at, entry) for party, (at, entry) in checkpoint.positions.items()}
        due = []
        for party, position in positions.items():
            while waiting[party] and waiting[party][0].position <= position:
                due.append(waiting[party].popleft())
        replay.play(_in_order(due), {party: at for party, (at, _) in positions.items()})
        reached = {
            key: party_state.position for key, party_state in replay.campaign_state.parties.items()
        }
        if positions != reached or not _holds(checkpoint, replay.campaign_state):
            yield f"checkpoint {checkpoint.number}"
    rest = _in_order(action for queue in waiting.values() for action in queue)
    replay.play(rest, {key: party_state.now for key, party_state in present.parties.items()})


def _in_order(actions: Iterable[Action]) -> list[Action]:
    return sorted(actions, key=lambda action: action.position)


def _holds(checkpoint: Checkpoint, campaign_state: CampaignState) -> bool:
    try:
        return storage.load(checkpoint.state).parties == campaign_state.parties
    except (DecodeError, zlib.error):
        return False


def _journal_agrees(replay: Replay) -> bool:
    """What stands must be what the replay tells. What is struck must have a cause to be."""
    campaign, start = replay.campaign, replay.start
    rows = campaign.journal.filter(after(start)) if start.sealed else campaign.journal.all()
    corrected = Correction.objects.filter(action__campaign=campaign).values("action__key")
    dormant = campaign.actions.exclude(dormant="").values("key")
    struck = rows.exclude(struck="")
    if campaign.journal.exclude(struck="").count() != campaign.lines_struck:
        return False
    if struck.exclude(action__in=corrected).exclude(action__in=dormant).exists():
        return False
    under_way = campaign.parties.filter(skip_to__isnull=False, held=False)
    spans = under_way.values_list("key", "skip_from", "skip_to")
    skips = [*replay.long_skips, *map(SkipSpan._make, spans)]
    try:
        # A struck line may have been hidden since, but never shown more widely.
        if any(row.audience < each.audience for row in struck for each in _events_in(row)):
            return False
        return tell_the_same(rows.filter(struck="").iterator(100), replay.journal, skips)
    except DecodeError:
        return False


def _contents(rows: Iterable[JournalEntry], skips: Collection[SkipSpan]) -> Iterator[Hashable]:
    """Give each event with its row's columns.

    Each event, with the columns by which it is found and kept from those who may not know.
    """
    for row in rows:
        events = _events_in(row)
        times = [each.at for each in events]
        if row.run:
            span = (len(times), times[:1], times[-1:])
            well_filed = span == (row.run_length, [row.run_since], [row.at])
        else:
            well_filed = [(each.kind, each.at) for each in events] == [(row.kind, row.at)]
        columns = (row.party, row.who, row.audience, row.action, row.entry, well_filed)
        near = [skip for skip in skips if skip.since < row.at and row.run_since <= skip.until]
        for event in events:
            if not (well_filed and any(skip.leaves_out(event) for skip in near)):
                yield columns, _unworded(event)
        if not events:
            yield columns
