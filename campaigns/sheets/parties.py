"""The parties of a campaign, for GMs."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from campaigns.sheets.sight import Sight
from rules.dice import Dice
from rules.scene import Scene
from rules.storage import copy_of
from rules.survival.supplies import UNITS
from rules.world import World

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


def party_sheet(sight: Sight, world: World) -> PartySheet:
    return PartySheet(
        id=world.id,
        name=sight.party_name(world.id),
        now=sight.game_time(world),
        members={body.id: sight.name(body.id) for body in sight.bodies(world)},
        secret=world.unseen,
    )


def pooled_stocks(worlds: Sequence[World], meeting: int) -> list[str]:
    """What parties will have between them when they meet, as in "12 rations of food".

    Until then each eats as its routine has it. The dice are not the campaign's.
    """
    pooled: dict[str, Fraction] = {}
    for world in worlds:
        trial = Scene(copy_of(world), Dice("preview"))
        trial.advance(meeting, _MOST_WORK)
        for name, stock in trial.world.supplies.stocks.items():
            pooled[name] = pooled.get(name, 0) + stock.left(meeting)
    return [
        f"{round(float(left), 1):,.10g} {UNITS[name]} of {name}" for name, left in pooled.items()
    ]


def meetings_of(sight: Sight, world: World) -> list[Meeting]:
    live = {each.id: each for each in sight.worlds} if sight.is_gm else {}
    pairs = ((each, live.get(sight.parties[each.id].joining)) for each in live.values())
    return [
        Meeting(
            latecomer=late.id,
            waiting=other.id,
            names=(sight.party_name(late.id), sight.party_name(other.id)),
            at=other.now,
            arrived=late.now >= other.now,
        )
        for late, other in pairs
        if other and world.id in (late.id, other.id)
    ]
