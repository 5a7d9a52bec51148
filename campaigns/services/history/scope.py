"""Finding the part of the log that a change bears on: which parties, and from where."""

from collections.abc import Collection, Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import BigIntegerField, Func, Q
from django.db.models.lookups import GreaterThan

from campaigns.models import Action, Campaign, Checkpoint, SealReason
from campaigns.services.errors import Refusal
from campaigns.sheets.history.seals import why_sealed
from rules import storage

Position = tuple[int, int]  # a game second, and the order of entry within it


class Scope(NamedTuple):
    """What must be replayed after a change. Every other party stays as it is."""

    position: Position  # of the change
    parties: set[str]  # those changed, and those that they have since split off or joined
    start: Checkpoint  # the last one before any of them reached the change
    # Parties that they split from or joined between the checkpoint and the change.
    forerunners: set[str]


def scope_of(campaign: Campaign, position: Position, changed: Collection[str]) -> Scope:
    moves = list(campaign.actions.filter(do__in=Action.REGROUPINGS))
    parties = _linked(changed, (move for move in moves if move.position >= position))
    start = _checkpoint_before(campaign, position, parties)
    earlier = (move for move in moves if move.position < position)
    leading_up = (move for move in earlier if not has_reached(start, move.party, move.position))
    return Scope(position, parties, start, _linked(parties, leading_up) - parties)


def has_reached(checkpoint: Checkpoint, party: str, position: Position) -> bool:
    return tuple(checkpoint.positions.get(party, ())) >= position


def after(start: Checkpoint) -> Q:
    """Actions or journal entries that come after a checkpoint."""
    live = {party_state.id: party_state.position for party_state in storage.load(start.state).live}
    # Any party that it does not know has split from one of these since.
    later = beyond(*min(live.values()))
    if len(start.positions) == 1:
        return later
    own = (Q(party=party) & beyond(*position) for party, position in live.items())
    return later & reduce(or_, own, ~Q(party__in=start.positions))


def after_in_each(start: Checkpoint, parties: Iterable[str]) -> list[Q]:
    """The same for some parties only, one by one, so that no query reads another party's rows."""
    earliest = min(start.positions.values())
    return [Q(party=party) & beyond(*start.positions.get(party, earliest)) for party in parties]


def beyond(at: int, entry: int) -> Q:
    """Match the rows after a position in the log.

    As one comparison of rows, which an index can seek to even within a crowded second.
    """
    return Q(GreaterThan(_row("at", "entry"), _row(at, entry)))


def _row(*values: str | int) -> Func:
    return Func(*values, function="", output_field=BigIntegerField())


def _linked(parties: Collection[str], moves: Iterable[Action]) -> set[str]:
    """These parties, and all that a chain of splits and joins leads to, undone ones included."""
    links = [{move.party, move.entered_in or move.party, move.steps[0]["party"]} for move in moves]
    linked = set(parties)
    while reached := [link for link in links if link & linked and link - linked]:
        linked.update(*reached)
    return linked


def _checkpoint_before(campaign: Campaign, position: Position, parties: set[str]) -> Checkpoint:
    marks = campaign.checkpoints.order_by("-number").values_list("pk", "positions", "sealed")
    for pk, positions, sealed in marks.iterator(chunk_size=8):
        if all(tuple(positions[key]) < position for key in parties & positions.keys()):
            return Checkpoint.objects.get(pk=pk)
        if sealed:
            break
    because = why_sealed(campaign) or SealReason.RULES
    raise Refusal(f"That can no longer be corrected. The past was sealed because {because.label}.")
