from fractions import Fraction

from msgspec import field

from rules.body import Body
from rules.common.needs import LITRES, water_need
from rules.common.supplies import Drinker, Supplies
from rules.description import (
    Trend,
    Upcoming,
    upcoming,
)
from rules.facts import fact
from rules.pain.describing import Course, level
from rules.pain.scale import DEADLY
from rules.pain.settings import PainScores
from rules.pain.survival.track import Track
from rules.party import PartyState
from rules.quantities.durations import HOUR
from rules.simulation import Simulation
from rules.timers import NEVER, Timer

QUENCHING = HOUR


def dry_interval(health: int) -> int:
    """A point's time with no water, at an active person's need."""
    return 2 * (4 + health) * HOUR


class Thirst(Track, Drinker, tag="thirst"):
    name = "thirst"
    stock = "water"

    timer: Timer = field(default_factory=Timer)
    short: bool = False  # of water, as of the last retuning
    quenched_at: int = NEVER

    @property
    def due(self) -> int:
        return min(self.timer.due, self.quenched_at)

    def drink(self, sim: Simulation, body: Body) -> None:
        self.quenched_at = min(self.quenched_at, sim.now + QUENCHING)

    def retune(self, sim: Simulation, body: Body) -> None:
        scores, water = PainScores.of(body), Supplies.of(sim.party).share(body, self.stock)
        if self.short and water == 1:
            self.drink(sim, body)
        self.short = water < 1
        interval = None
        if self.short and self.quenched_at == NEVER:
            speed = Fraction(water_need(scores), LITRES["active"]) * (1 - Fraction(water))
            interval = dry_interval(scores.health) * Fraction(scores.thirst_factor) / speed
        self.timer.pace(sim.now, interval)

    def recover(self, sim: Simulation, body: Body) -> None:
        if self.quenched_at <= sim.now:
            self.quenched_at = NEVER
            self.timer.stop()
            self.move_to(sim, body, 0)
            self.retune(sim, body)

    def harm(self, sim: Simulation, body: Body) -> None:
        self.timer.repeat(sim.now)
        self.move_to(sim, body, self.pain + 1)

    def put_pain(self, sim: Simulation, body: Body, pain: int) -> None:
        self.timer.stop()
        self.move_to(sim, body, pain)

    def course(self, body: Body, party: PartyState) -> Course:
        if self.quenched_at < NEVER:
            return Trend.HEALING, upcoming((fact("course.quenched"), self.quenched_at))
        if self.due == NEVER:
            return Trend.STEADY, [Upcoming(fact("course.until_drink"))]
        levels = sorted({self.pain + 1, DEADLY})
        course = upcoming(*((level(n), self.timer.firing(n - self.pain)) for n in levels))
        return Trend.WORSENING, course
