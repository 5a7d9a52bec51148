from fractions import Fraction
from functools import lru_cache
from math import ceil

from msgspec import Struct, field

from rules.body import Body
from rules.common.routine import Routine
from rules.description import (
    Trend,
    hedge,
    upcoming,
)
from rules.facts import fact
from rules.pain.describing import AT_THIS_PACE, Course, level
from rules.pain.scale import PENALTIES
from rules.pain.settings import PainRules, PainScores, health_factor
from rules.pain.survival.track import Track
from rules.parts import Vitals
from rules.party import PartyState
from rules.quantities.durations import HOUR, MINUTE
from rules.settings import Exertion
from rules.simulation import Simulation
from rules.timers import EMPTY, NEVER, Timer

INTERVALS: dict[Exertion, int] = {
    "light": 5 * HOUR,
    "moderate": HOUR,
    "heavy": 10 * MINUTE,
    "intense": 2 * MINUTE,
    "very_intense": 20,
    "extreme": 4,
}
# Years of rests that each just fail to finish a point would make its fraction grow without end.
_FINEST = 10**60


def point_interval(health: int, exertion: Exertion) -> int:
    return (2 + health) * INTERVALS[exertion]


@lru_cache(maxsize=1024)
def _recovery_interval(exerted: Fraction, health: int, *, asleep: bool) -> Fraction:
    return exerted * health_factor(health) / (2 if asleep else 1)


class Point(Struct):
    """A point of fatigue, or the unfinished one, and the rest that works it off."""

    exerted: Fraction
    recovery: Timer = field(default_factory=Timer)


class Fatigue(Track, tag="fatigue"):
    name = "fatigue"
    routine = True

    gain: Timer = field(default_factory=Timer)
    working_since: int | None = None
    unfinished: Point | None = None
    points: list[Point] = []  # oldest first

    @property
    def due(self) -> int:
        point = self._next_to_go()
        return min(self.gain.due, point.recovery.due if point else NEVER)

    def retune(self, sim: Simulation, body: Body) -> None:
        exertion = body.scores.exertion
        if PainRules.of(sim.party).fatigue and exertion in INTERVALS:
            self._work(sim.now, point_interval(PainScores.of(body).health, exertion))
        else:
            self._rest(sim.now, body)

    def recover(self, sim: Simulation, body: Body) -> None:
        if self.working_since is not None:
            return
        if self.unfinished:
            self.unfinished = None
            self.gain.stop()
        else:
            self.points.pop()
            self.move_to(sim, body, len(self.points))
        self._rest(sim.now, body)

    def harm(self, sim: Simulation, body: Body) -> None:
        self.points.append(Point(self._exerted(sim.now)))
        self.unfinished, self.working_since = None, sim.now
        self.gain.repeat(sim.now)
        self.move_to(sim, body, len(self.points))

    def put_pain(self, sim: Simulation, body: Body, pain: int) -> None:
        """Stand at this pain. A point that the GM adds is taken to have come from a brisk walk."""
        walk = Fraction(point_interval(PainScores.of(body).health, "moderate"))
        exerted = [*(point.exerted for point in self.points), *[walk] * pain]
        self.points = [Point(time) for time in exerted[:pain]]
        self.unfinished = self.working_since = None
        self.gain.stop()
        self.move_to(sim, body, pain)

    def add_to(self, vitals: Vitals) -> None:
        penalty = PENALTIES[self.pain]
        vitals.burden += penalty
        vitals.tiredness += penalty
        vitals.weariness += penalty

    def course(self, body: Body, party: PartyState) -> Course:
        if self.working_since is not None:
            course = upcoming((level(self.pain + 1), self.due))
            hedge(course, party.now, AT_THIS_PACE)
            return Trend.STEADY, course
        course = upcoming((fact("course.rested"), self._rested_at()))
        hedge(course, Routine.of(party).next_block, AT_THIS_PACE)
        return Trend.HEALING, course

    def _rested_at(self) -> int:
        first, *rest = filter(None, [self.unfinished, *reversed(self.points)])
        pace = (first.recovery.interval or 0) / first.exerted
        waits = (ceil(point.exerted * pace * (1 - point.recovery.filled)) for point in rest)
        return first.recovery.due + sum(waits)

    def _work(self, now: int, interval: int) -> None:
        if self.working_since is None:
            self.working_since = now
            if self.points:
                self.points[-1].recovery.pace(now, None)
            if self.unfinished:
                left = 1 - self.unfinished.recovery.fraction(now)
                self.unfinished = Point(self.unfinished.exerted * left)
                self.gain.restart(now, None, (self.gain.filled * left).limit_denominator(_FINEST))
        self.gain.pace(now, interval)

    def _rest(self, now: int, body: Body) -> None:
        if self.working_since is not None:
            exerted = self._exerted(now)
            self.unfinished, self.working_since = Point(exerted) if exerted else None, None
            self.gain.pace(now, None)
        if point := self._next_to_go():
            health, asleep = PainScores.of(body).health, body.scores.exertion == "sleep"
            point.recovery.pace(now, _recovery_interval(point.exerted, health, asleep=asleep))

    def _exerted(self, now: int) -> Fraction:
        """The time spent on the unfinished point."""
        earlier = self.unfinished.exerted if self.unfinished else EMPTY
        return earlier if self.working_since is None else earlier + (now - self.working_since)

    def _next_to_go(self) -> Point | None:
        return self.unfinished or (self.points[-1] if self.points else None)
