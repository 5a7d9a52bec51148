"""A fight lasts from `begin_combat` to `end_combat`. A needless one of either changes nothing."""

from collections.abc import Collection
from typing import Literal, Self

from msgspec.structs import replace

from rules.events import Audience, Event, Kind
from rules.facts import fact
from rules.parts import PartyPart
from rules.simulation import Simulation
from rules.step import Step


class Fight(PartyPart, tag="fight"):
    since: int | None = None  # none while there is no fight

    @property
    def under_way(self) -> bool:
        return self.since is not None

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
    do: Literal["end_combat"] = "end_combat"

    def apply(self, sim: Simulation) -> None:
        sim.emit(Event(Kind.CIRCUMSTANCE, fact=fact("fight.ends"), audience=Audience.PARTY))
        if (fight := Fight.of(sim.party)).under_way:
            fight.since = None
            sim.retune_all()
