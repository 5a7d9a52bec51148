from enum import StrEnum, auto
from fractions import Fraction

from msgspec import field

from rules.body import Body
from rules.common.air import Breather
from rules.common.marks import Mark, Marks
from rules.description import (
    Ailment,
    Trend,
    upcoming,
)
from rules.events import Event, Kind
from rules.facts import fact
from rules.pain.describing import Course, level
from rules.pain.scale import CRITICAL, DEADLY
from rules.pain.settings import PainRules, PainScores
from rules.pain.survival.track import Track
from rules.parts import State
from rules.party import PartyState
from rules.quantities.durations import MINUTE
from rules.settings import STRENUOUS
from rules.simulation import Simulation
from rules.timers import Timer

FAST_CAUSES = ("drowning", "strangling")
SLOW_INTERVAL = 2 * MINUTE
FAST_INTERVAL = 90
RECOVERY_INTERVAL = MINUTE


class Air(StrEnum):
    BREATHING = auto()
    HOLDING = auto()
    CHOKING = auto()
    RECOVERING = auto()


class Suffocation(Track, Breather, tag="suffocation"):
    name = "suffocation"

    air: Air = Air.BREATHING
    interval: int = SLOW_INTERVAL
    timer: Timer = field(default_factory=Timer)
    was_critical: bool = False

    @property
    def due(self) -> int:
        return self.timer.due

    @property
    def unconscious(self) -> bool:
        return self.air is Air.CHOKING or self.air is Air.RECOVERING

    @property
    def airless(self) -> bool:
        return self.air is Air.HOLDING or self.air is Air.CHOKING

    def lose_air(self, sim: Simulation, body: Body, cause: str | None) -> int | None:
        fast = cause is not None and cause.lower() in FAST_CAUSES
        self.interval = FAST_INTERVAL if fast else SLOW_INTERVAL
        breath = Fraction(PainScores.of(body).breath, 2 if body.scores.exertion in STRENUOUS else 1)
        if self.air is Air.CHOKING:
            self.timer.pace(sim.now, self.interval)
        elif self.air is Air.BREATHING and breath:
            self.air = Air.HOLDING
            self.timer.restart(sim.now, breath)
        elif self.air is not Air.HOLDING:
            self._choke(sim)
        return self.due - sim.now if self.air is Air.HOLDING else None

    def regain_air(self, sim: Simulation, body: Body) -> None:
        if self.air is not Air.RECOVERING:
            self._recover_or_wake(sim, body)

    def recover(self, sim: Simulation, body: Body) -> None:
        if self.air is Air.RECOVERING:
            self.move_to(sim, body, self.pain - 1)
            self._recover_or_wake(sim, body)

    def harm(self, sim: Simulation, body: Body) -> None:
        if self.air is Air.CHOKING:
            self.move_to(sim, body, self.pain + 1, crisis=self.pain + 1 == CRITICAL)
            self.was_critical = self.was_critical or self.pain >= CRITICAL
        self._choke(sim)

    def put_pain(self, sim: Simulation, body: Body, pain: int) -> None:
        self.move_to(sim, body, pain)
        self.was_critical = pain >= CRITICAL
        if pain and self.airless:
            self._choke(sim)
        else:
            self._recover_or_wake(sim, body)

    def state(self, body: Body, party: PartyState) -> State:
        if self.pain >= DEADLY:
            return State.DEAD
        return State.DOWN if self.unconscious else State.UP

    def lasting_penalty(self, party: PartyState) -> int:
        return self.was_critical and PainRules.of(party).crippling

    def course(self, body: Body, party: PartyState) -> Course:
        if self.air is Air.HOLDING:
            fatal = level(DEADLY), self.due + DEADLY * self.interval
            return Trend.WORSENING, upcoming((fact("course.no_breath"), self.due), fatal)
        if self.air is Air.CHOKING:
            return Trend.WORSENING, upcoming((level(DEADLY), self.timer.firing(DEADLY - self.pain)))
        return Trend.HEALING, upcoming((fact("course.wakes"), self.timer.firing(self.pain)))

    def ailment(self, body: Body, party: PartyState) -> Ailment:
        ailment = super().ailment(body, party)
        ailment.moves = ["breathe"] if self.airless else []
        return ailment

    def _choke(self, sim: Simulation) -> None:
        self.air = Air.CHOKING
        self.timer.restart(sim.now, self.interval)

    def _recover_or_wake(self, sim: Simulation, body: Body) -> None:
        if self.pain:
            self.air = Air.RECOVERING
            self.timer.restart(sim.now, RECOVERY_INTERVAL)
            return
        if self.was_critical and PainRules.of(sim.party).crippling:
            Marks.of(body).leave(Mark(f"{self.name}@{sim.now}!", self.name, mental=True))
            sim.emit(
                Event(
                    Kind.CRIPPLED, body.id, self.name, value=1, fact=fact("crippled", mental=True)
                )
            )
        self.air, self.was_critical = Air.BREATHING, False
        self.timer.stop()
