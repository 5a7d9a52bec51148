"""The pool of hit points, with the temporary points that shield it."""

from fractions import Fraction
from typing import Any

from rules.body import Body
from rules.common.injuries import Injuries, Loss, wound_event
from rules.description import Badge, Description
from rules.events import FATAL, Event, Kind
from rules.facts import Fact, fact
from rules.parts import State
from rules.party import PartyState
from rules.rulesets.hit_points.dying import DeathSaves
from rules.rulesets.hit_points.settings import HitPointRules, HitPointScores
from rules.simulation import Simulation


class HitPointInjuries(Injuries, tag="hit_points"):
    lost: int = 0
    maximum: int = 1  # as of the last retuning, to tell who was at 0 when `max_hp` changes
    temporary: int = 0
    slain: bool = False  # outright, with no death saves

    @property
    def left(self) -> int:
        return self.maximum - self.lost

    def wound(self, sim: Simulation, body: Body, blow: Loss, working: list[Fact]) -> None:
        if blow.points:
            self.take_damage(sim, body, blow, working)
            sim.note_damage(body, blow.id)
        else:
            sim.emit(wound_event(Kind.SPARED, body, blow.cause, working=working))

    def take_damage(self, sim: Simulation, body: Body, blow: Loss, working: list[Fact]) -> None:
        soaked = min(self.temporary, blow.points)
        through, had = blow.points - soaked, self.left
        self.temporary -= soaked
        self.lost += min(through, had)
        massive, felled = through - had >= self.maximum, 0 < had <= through
        self.slain = massive or (felled and _dies_at_zero(body, sim.party))
        told = fact("damage", points=blow.points, massive=massive)
        if soaked:  # in the working, since the others may not know of temporary points
            working = [*working, fact("damage.soaked", points=soaked)]
        event = wound_event(Kind.DAMAGED, body, blow.cause, told, working)
        event.value = FATAL if self.slain else 0
        sim.emit(event)
        if self.slain or self.left or not through:
            return
        DeathSaves.of(body).begin(sim, body)
        if felled:
            sim.reckon(body)  # they go down, even if an effect heals them within this second
        else:
            why = fact("death_save.blow", critical=blow.critical)
            DeathSaves.of(body).fail(sim, body, 2 if blow.critical else 1, [why])

    def heal(self, body: Body, points: int) -> int:
        """Restore hit points, as far as any are missing. Gives how many that was."""
        if points := min(points, self.lost):
            self.lost -= points
            DeathSaves.of(body).end()
        return points

    def regain(self, sim: Simulation, body: Body, points: int) -> None:
        routine = self.left > 0
        if points := self.heal(body, points):
            told = fact("regains.hit_points", points=points)
            sim.emit(Event(Kind.RESTORED, body.id, fact=told, routine=routine))

    def put(self, sim: Simulation, body: Body, points: int) -> None:
        """Leave them with so many hit points. That is no damage, but 0 is 0."""
        if points >= self.left:
            self.heal(body, points - self.left)
            return
        self.lost = self.maximum - points
        self.slain = not points and _dies_at_zero(body, sim.party)
        if not (points or self.slain):
            DeathSaves.of(body).begin(sim, body)

    def retune(self, sim: Simulation, body: Body) -> None:
        maximum = HitPointScores.of(body).max_hp
        self.lost = min(self.lost, maximum - 1) if self.left else maximum
        self.maximum = maximum

    def state(self, body: Body, party: PartyState) -> State:
        if self.slain:
            return State.DEAD
        return State.UP if self.left else State.DOWN

    @property
    def missing(self) -> int:
        return self.lost

    def share_lost(self, body: Body) -> Fraction:
        return Fraction(self.lost, HitPointScores.of(body).max_hp)

    def readings(self, body: Body) -> dict[str, Any]:
        return {"hp": HitPointScores.of(body).max_hp - self.lost, "temporary": self.temporary}

    def limits(self, body: Body) -> dict[str, int]:
        return {"hp": HitPointScores.of(body).max_hp}

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if description.in_full and body.alive and self.temporary:
            description.badges.append(Badge(fact("badge.temporary", points=self.temporary), "good"))


def _dies_at_zero(body: Body, party: PartyState) -> bool:
    return body.scores.foe or HitPointRules.of(party).dying == "dead"
