"""The steps that only Damage Points has."""

from typing import Annotated, Literal

from rules.body import Body
from rules.common.attacks import WoundStep
from rules.common.injuries import Loss, roll_points
from rules.events import Event, Kind
from rules.facts import fact
from rules.pain.infection_check import LEVELS, Tags
from rules.quantities.durations import Duration
from rules.quantities.fields import MOST_POINTS, Points, PointsOrDice, whole
from rules.refusal import Impossible
from rules.rulesets.damage_points.infection import MILD
from rules.rulesets.damage_points.injuries import PointInjuries, Spell
from rules.rulesets.damage_points.settings import PointScores
from rules.simulation import Simulation
from rules.step import CharacterStep

MOST_SPELLS = 100


class PointWound(WoundStep):
    do: Literal["wound"] = "wound"
    kind: Literal["open", "closed"] = "open"
    points: PointsOrDice
    combat: bool = False
    tags: Tags = ()
    mending: bool = False  # they have it already, and it will not fester

    def affect(self, sim: Simulation, body: Body) -> None:
        points, working = roll_points(sim, body, self.id, self.points)
        blow = Loss(self.id, sim.cause, points, scars=self.kind == "open")
        PointInjuries.of(body).wound(sim, body, blow, working, self.tags, mending=self.mending)


class Magic(CharacterStep):
    do: Literal["magic"] = "magic"
    points: PointsOrDice
    over: Duration = 0

    def affect(self, sim: Simulation, body: Body) -> None:
        injuries = PointInjuries.of(body)
        if self.over and len(injuries.spells) >= MOST_SPELLS:
            raise Impossible("too_many_spells", "over", most=MOST_SPELLS)
        points, working = roll_points(sim, body, self.id, self.points, good=True)
        told = fact("magic", points=points, over=self.over)
        sim.emit(Event(Kind.RESTORED, body.id, fact=told, working=working))
        if self.over and points:
            injuries.spells.append(Spell(sim.now, self.over, points))
        else:
            injuries.heal(sim, body, points)


class Cure(CharacterStep):
    """A healer's success against infection: it ends, or falls by `levels`."""

    do: Literal["cure"] = "cure"
    levels: Points | None = None

    def affect(self, sim: Simulation, body: Body) -> None:
        injuries = PointInjuries.of(body)
        if not (infection := injuries.infection):
            sim.emit(Event(Kind.TENDED, body.id, fact=fact("cure.needless")))
            return
        before = infection.level
        infection.level -= len(LEVELS) if self.levels is None else self.levels
        if injuries.watch.lodged:
            infection.level = max(infection.level, MILD)
        sim.emit(infection.news(body, before, [fact("cure")]))
        if infection.level < MILD:
            injuries.infection = None


class SetPoints(CharacterStep):
    """Set how many points are left, at the GM's word."""

    do: Literal["set_points"] = "set_points"
    points: Annotated[int, whole(-MOST_POINTS, MOST_POINTS)]

    def affect(self, sim: Simulation, body: Body) -> None:
        injuries, maximum = PointInjuries.of(body), PointScores.of(body).max_dp
        if self.points > maximum:
            raise Impossible("above_maximum", "points", most=maximum)
        gain = self.points - (maximum - injuries.missing)
        if gain < 0:
            injuries.check_room()
        sim.emit(Event(Kind.RULING, body.id, fact=fact("points_set", points=self.points)))
        if gain < 0:
            injuries.wounds.append(Loss(self.id, sim.cause, -gain, since=sim.now))
        else:
            injuries.heal(sim, body, gain)
