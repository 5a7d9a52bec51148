"""Holding one's breath, and the exhaustion that comes each round once it has run out."""

from rules.body import Body
from rules.common.air import Breather
from rules.description import Description, upcoming
from rules.events import FATAL
from rules.facts import fact
from rules.parts import Vitals
from rules.party import PartyState
from rules.quantities.durations import MINUTE
from rules.rulesets.hit_points.dying import ROUND
from rules.rulesets.hit_points.exhaustion import AIR, Exhaustion
from rules.rulesets.hit_points.settings import HitPointScores
from rules.rulesets.hit_points.standing import survives
from rules.simulation import Simulation
from rules.timers import NEVER

SHORTEST_BREATH = 30


class Breath(Breather, tag="breath"):
    runs_out: int = NEVER
    next_level: int = NEVER

    @property
    def airless(self) -> bool:
        return self.runs_out < NEVER

    def lose_air(self, sim: Simulation, body: Body, cause: str | None) -> int | None:
        if not self.airless:
            breath = max(SHORTEST_BREATH, (1 + HitPointScores.of(body).con) * MINUTE)
            self.runs_out, self.next_level = sim.now + breath, sim.now + breath + ROUND
        return self.runs_out - sim.now if self.runs_out > sim.now else None

    def regain_air(self, sim: Simulation, body: Body) -> None:
        self.runs_out = self.next_level = NEVER
        Exhaustion.of(body).take_off(sim, body, AIR)

    @property
    def due(self) -> int:
        return self.next_level

    def harm(self, sim: Simulation, body: Body) -> None:
        self.next_level += ROUND
        if survives(body, sim.party):
            Exhaustion.of(body).add(sim, body, AIR)

    def add_to(self, vitals: Vitals) -> None:
        vitals.ails |= self.airless

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if not (self.airless and description.in_full and body.alive):
            return
        description.circumstances.append(fact("without_air"))
        description.moves.append("breathe")
        if self.runs_out > party.now:
            description.outlook += upcoming((fact("course.no_breath"), self.runs_out))
        more = FATAL - Exhaustion.of(body).total(body, description.audience) - 1
        description.outlook += upcoming((fact("course.suffocates"), self.next_level + more * ROUND))
