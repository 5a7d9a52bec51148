from bisect import bisect_right
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from math import ceil, floor

from rules.body import Body
from rules.common.supplies import Supplies
from rules.description import (
    Trend,
    upcoming,
)
from rules.facts import fact
from rules.pain.describing import Course, level
from rules.pain.scale import DEADLY
from rules.pain.settings import PainRules, PainScores
from rules.pain.survival.track import Track
from rules.party import PartyState
from rules.quantities.durations import DAY
from rules.simulation import Simulation
from rules.timers import EMPTY, NEVER

RECOVERY_RATE = Fraction(3)


@cache
def thresholds(health: int, reading: str) -> tuple[int, ...]:
    """The hunger debt, in seconds, at which each point comes."""
    unit = (4 + health) * DAY * 2 // 5
    points = range(1, DEADLY + 1)
    return tuple(unit * (n if reading == "even" else n * (n + 1) // 2) for n in points)


@lru_cache(maxsize=256)
def _hunger_rate(food: Decimal, factor: Decimal) -> Fraction:
    return (1 - Fraction(food)) / Fraction(factor)


class Starvation(Track, tag="starvation"):
    name = "starvation"
    stock = "food"

    debt: Fraction = EMPTY  # as it stood at `since`
    since: int = 0
    rate: Fraction = EMPTY
    next_change: int = NEVER

    @property
    def due(self) -> int:
        return self.next_change

    def debt_at(self, now: int) -> Fraction:
        return max(EMPTY, self.debt + self.rate * (now - self.since))

    def retune(self, sim: Simulation, body: Body) -> None:
        food = Supplies.of(sim.party).share(body, self.stock)
        if food == 1 and not self.debt and not self.rate and not self.pain:
            return
        self.debt, self.since = self.debt_at(sim.now), sim.now
        if food < 1:
            self.rate = _hunger_rate(food, PainScores.of(body).hunger_factor)
        else:
            self.rate = -RECOVERY_RATE if self.debt else EMPTY
        steps = thresholds(PainScores.of(body).health, PainRules.of(sim.party).starvation)
        self.move_to(sim, body, bisect_right(steps, floor(self.debt)))
        self.next_change = min(NEVER, sim.now + self._until_change(steps))

    def recover(self, sim: Simulation, body: Body) -> None:
        if self.rate < 0:
            self.retune(sim, body)

    def harm(self, sim: Simulation, body: Body) -> None:
        self.retune(sim, body)

    def put_pain(self, sim: Simulation, body: Body, pain: int) -> None:
        steps = (0, *thresholds(PainScores.of(body).health, PainRules.of(sim.party).starvation))
        self.debt, self.since = Fraction(steps[pain]), sim.now
        self.move_to(sim, body, pain)

    def course(self, body: Body, party: PartyState) -> Course:
        if self.rate > 0:
            return Trend.WORSENING, upcoming((level(self.pain + 1), self.due))
        better = level(self.pain - 1) if self.pain > 1 else fact("course.gone")
        return Trend.HEALING, upcoming((fact("course.well_fed", then=better), self.due))

    def _until_change(self, steps: tuple[int, ...]) -> int:
        if self.rate > 0 and self.pain < DEADLY:
            return ceil((steps[self.pain] - self.debt) / self.rate)
        if self.rate < 0 and self.pain:
            return floor((self.debt - steps[self.pain - 1]) / -self.rate) + 1
        return NEVER
