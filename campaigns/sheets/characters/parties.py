"""The parties of a campaign, for GMs."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from campaigns.sheets.visibility import Visibility
from rules.common.supplies import UNITS, Supplies
from rules.party import PartyState
from rules.quantities.dice import Dice
from rules.simulation import Simulation
from rules.storage import copy_of

_MOST_WORK = 4000  # past this, the stocks are taken to dwindle as they then do


class PartySheet(Struct):
    id: str
    name: str
    now: int
    members: dict[str, str]  # each one's name, by key
    secret: bool


class Meeting(Struct):
    """A join that has been begun, and waits for the party that is behind."""

    latecomer: str
    waiting: str
    names: tuple[str, str]
    at: int
    arrived: bool


def party_sheet(visibility: Visibility, party_state: PartyState) -> PartySheet:
    return PartySheet(
        id=party_state.id,
        name=visibility.party_name(party_state.id),
        now=visibility.game_time(party_state),
        members={body.id: visibility.name(body.id) for body in visibility.bodies(party_state)},
        secret=party_state.unseen,
    )


def pooled_stocks(party_states: Sequence[PartyState], meeting: int) -> list[str]:
    """What parties will have between them when they meet, as in "12 rations of food".

    Until then each eats as its routine has it. The dice are not the campaign's.
    """
    pooled: dict[str, Fraction] = {}
    for party_state in party_states:
        trial = Simulation(copy_of(party_state), Dice("preview"))
        trial.advance(meeting, _MOST_WORK)
        for name, stock in Supplies.of(trial.party).stocks.items():
            pooled[name] = pooled.get(name, 0) + stock.left(meeting)
    return [
        f"{round(float(left), 1):,.10g} {UNITS[name]} of {name}" for name, left in pooled.items()
    ]


def meetings_of(visibility: Visibility, party_state: PartyState) -> list[Meeting]:
    live = {each.id: each for each in visibility.party_states} if visibility.is_gm else {}
    pairs = ((each, live.get(visibility.parties[each.id].joining)) for each in live.values())
    return [
        Meeting(
            latecomer=late.id,
            waiting=other.id,
            names=(visibility.party_name(late.id), visibility.party_name(other.id)),
            at=other.now,
            arrived=late.now >= other.now,
        )
        for late, other in pairs
        if other and party_state.id in (late.id, other.id)
    ]
