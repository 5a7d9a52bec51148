"""A fight lasts from `begin_combat` to `end_combat`. A needless one of either changes nothing."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

from msgspec.structs import replace
from pydantic import Field

from rules.body import Body
from rules.common.roster import MOST_CHARACTERS
from rules.events import Audience, Event, Kind
from rules.facts import fact
from rules.parts import PartyPart
from rules.quantities.fields import Id
from rules.simulation import Simulation
from rules.step import Step

Foes = Annotated[tuple[Id, ...], Field(max_length=MOST_CHARACTERS)]


class Fight(PartyPart, tag="fight"):
    since: int | None = None  # none while there is no fight

    @property
    def under_way(self) -> bool:
        return self.since is not None

    def round_at(self, now: int, round_length: int) -> int:
        """The number of the round that a game second falls in, counting from 1."""
        assert self.since is not None
        return (now - self.since) // round_length + 1

    def split(self, sim: Simulation, leaving: Collection[str]) -> Self:
        return replace(self)


class BeginCombat(Step):
    do: Literal["begin_combat"] = "begin_combat"

    def apply(self, sim: Simulation) -> None:
        sim.emit(Event(Kind.CIRCUMSTANCE, fact=fact("fight.begins"), audience=Audience.PARTY))
        if not (fight := Fight.of(sim.party)).under_way:
            fight.since = sim.now
            sim.retune_all()


class EndCombat(Step):
    """End a fight. Anyone named who is not a foe of this party is passed over."""

    do: Literal["end_combat"] = "end_combat"
    clears: Foes = Field((), description="The foes who leave the campaign.")
    captives: Foes = Field((), description="The foes who stay with the party, as plain NPCs.")

    def apply(self, sim: Simulation) -> None:
        foes = [body for body in sim.party.bodies.values() if body.scores.foe]
        for body in foes:
            if body.id in self.captives:
                _take_captive(sim, body)
            elif body.id in self.clears:
                _clear_away(sim, body)
        sim.emit(Event(Kind.CIRCUMSTANCE, fact=fact("fight.ends"), audience=Audience.PARTY))
        if (fight := Fight.of(sim.party)).under_way:
            fight.since = None
            sim.retune_all()


def _take_captive(sim: Simulation, body: Body) -> None:
    body.set_scores({"foe": False})
    told = fact("set", scores=[body.scores.fact_of("foe")], lasts=0)
    sim.emit(Event(Kind.ROSTER, body.id, fact=told, audience=Audience.PARTY))
    sim.retune(body)


def _clear_away(sim: Simulation, body: Body) -> None:
    """Drop a foe from the state. A hidden one is only retired, which keeps it hidden."""
    party = sim.party
    for part in party.parts:
        part.release(sim, body.id)
    sim.emit(Event(Kind.ROSTER, body.id, fact=fact("retires"), audience=Audience.PARTY))
    del party.bodies[body.id]
    if body.scores.hidden:
        party.retired[body.id] = body.restored() if body.alive else body
    sim.retune()
