"""The GM's word on conditions: setting a pain, and healing by magic."""

from typing import Annotated, Literal

from rules.body import Body
from rules.common.injuries import roll_points
from rules.events import Event, Kind
from rules.facts import fact
from rules.pain.condition import Phase
from rules.pain.conditions import Conditions
from rules.pain.injuries import PainInjuries
from rules.pain.scale import DEADLY
from rules.pain.survival.track import track_of
from rules.quantities.fields import Id, PointsOrDice, whole
from rules.simulation import Simulation
from rules.step import CharacterStep


class SetPain(CharacterStep):
    """Set the pain of a condition or a track. For one that has not begun, this sets the peak."""

    do: Literal["set_pain"] = "set_pain"
    target: Id
    pain: Annotated[int, whole(0, DEADLY)]

    def affect(self, sim: Simulation, body: Body) -> None:
        told = fact("pain.set", pain=self.pain)
        if track := track_of(body, self.target):
            sim.emit(
                Event(
                    Kind.RULING,
                    body.id,
                    track.name,
                    fact=told if self.pain else fact("pain.cleared"),
                )
            )
            track.put_pain(sim, body, self.pain)
            return
        condition = Conditions.of(body).present(self.target)
        if condition.begun:
            condition.put_pain(self.pain)
        else:
            condition.peak = self.pain
        if condition.phase is Phase.BUILDING:
            condition.move_on(sim, body)
        sim.emit(condition.event(Kind.RULING, body, told=told))


class Heal(CharacterStep):
    """Heal by magic: take so much off a condition, each of a sort or, with no target, wounds."""

    do: Literal["heal"] = "heal"
    target: Id | None = None
    points: PointsOrDice

    def affect(self, sim: Simulation, body: Body) -> None:
        theirs = Conditions.of(body)
        named = self.target and (theirs.of_sort(self.target) or [theirs.present(self.target)])
        points, working = roll_points(sim, body, self.id, self.points, good=True)
        if not named:
            sim.emit(
                Event(Kind.RESTORED, body.id, fact=fact("healed", points=points), working=working)
            )
            PainInjuries.of(body).heal(sim, body, points)
            return
        sim.emit(named[0].event(Kind.RESTORED, body, working, fact("healed.one", points=points)))
        for condition in named:
            theirs.heal_by_magic(sim, body, condition, points)
