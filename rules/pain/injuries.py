"""What the rulesets on the pain scale ask of their ways of counting wounds."""

from fractions import Fraction
from math import ceil

from rules.body import Body
from rules.common.injuries import Injuries
from rules.facts import Fact, fact
from rules.pain.attack import Harm
from rules.pain.scale import DEADLY
from rules.simulation import Simulation


class PainInjuries(Injuries):
    def take_fall(self, sim: Simulation, body: Body, fall: Harm, *, is_open: bool) -> None:
        raise NotImplementedError

    def heal(self, sim: Simulation, body: Body, points: int) -> None:
        """Heal their wounds by magic, at once."""
        raise NotImplementedError


def fall_points(result: int, maximum: int) -> int:
    return max(0, ceil(Fraction(maximum * result, DEADLY)))


def roll_fall_points(
    sim: Simulation, body: Body, fall: Harm, maximum: int
) -> tuple[int, list[Fact]]:
    """Roll a fall where wounds are counted in points. Gives them and their working."""
    result, working = fall.strike(sim, body)
    if points := fall_points(result, maximum):
        working.append(fact("fall.points", most=maximum, result=result, of=DEADLY, points=points))
    return points, working
