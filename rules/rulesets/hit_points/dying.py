"""What becomes of someone at 0 hit points."""

from typing import Any

from rules.body import Body
from rules.common.effects.course import Effects
from rules.common.injuries import Injuries
from rules.description import Ailment, Badge, Description, Trend, Upcoming, upcoming
from rules.events import FATAL, Audience, Event, Kind
from rules.facts import Fact, fact
from rules.parts import Part, State
from rules.party import PartyState
from rules.quantities.dice import Die
from rules.quantities.durations import HOUR
from rules.rulesets.hit_points.exhaustion import Exhaustion
from rules.rulesets.hit_points.standing import in_a_fight, survives
from rules.simulation import Simulation
from rules.timers import NEVER

DYING = "dying"
ROUND = 6
SAVE_FIGURE = 10
SAVES_TO_SETTLE = 3  # successes to be stable, or failures to be dead

DEATH_SAVE = Die("death_save", 20, good_high=True)
STABLE_DIE = Die("stable", 4, good_high=False)


class DeathSaves(Part, tag="death_saves"):
    dying: bool = False
    successes: int = 0
    failures: int = 0
    next_save: int = NEVER  # the clock's, which rolls none in a fight
    wakes: int = NEVER  # set while they are stable

    @property
    def stable(self) -> bool:
        return self.wakes < NEVER

    def begin(self, sim: Simulation, body: Body) -> None:
        """Have them be dying from this second, unless they are already."""
        self.dying, self.wakes = True, NEVER
        self.retune(sim, body)

    def end(self) -> None:
        self.dying, self.successes, self.failures = False, 0, 0
        self.next_save = self.wakes = NEVER

    def save(self, sim: Simulation, body: Body, face: int, cause: str) -> None:
        """Take the roll of a death save. The clock's next comes a round later."""
        self.next_save = NEVER
        bonus = Exhaustion.of(body).on_d20(body)
        told = Effects.of(body).as_told(sim, body, bonus)
        working = [fact("death_save.roll", face=face, bonus=told, figure=SAVE_FIGURE)]
        if face == DEATH_SAVE.best:
            sim.emit(_news(Kind.EASED, body, fact("death_save.rallies"), working))
            Injuries.of(body).regain(sim, body, 1)
        elif face == DEATH_SAVE.worst:
            self.fail(sim, body, 2, working)
        elif face + bonus < SAVE_FIGURE:
            self.fail(sim, body, 1, working)
        else:
            self.successes += 1
            sim.emit(_news(Kind.EASED, body, fact("death_save.made", so_far=self._tally), working))
            if self.successes == SAVES_TO_SETTLE:
                self.stabilize(sim, body, cause)
        self.retune(sim, body)

    def fail(self, sim: Simulation, body: Body, times: int, working: list[Fact]) -> None:
        self.failures = min(self.failures + times, SAVES_TO_SETTLE)
        told = fact("death_save.failed", twice=times > 1, so_far=self._tally)
        event = _news(Kind.DEEPENED, body, told, working)
        event.value = FATAL if self.failures == SAVES_TO_SETTLE else self.failures
        sim.emit(event)

    def stabilize(self, sim: Simulation, body: Body, cause: str) -> None:
        self.end()
        hours = sim.dice.roll(STABLE_DIE, body.id, cause)
        self.wakes = sim.now + hours * HOUR
        event = _news(Kind.EASED, body, fact("stable"), [fact("stable.roll", face=hours)])
        event.audience = Audience.PARTY
        sim.emit(event)

    @property
    def due(self) -> int:
        return min(self.next_save, self.wakes)

    def retune(self, sim: Simulation, body: Body) -> None:
        if not self.dying or in_a_fight(sim.party):
            self.next_save = NEVER
        elif self.next_save == NEVER:
            self.next_save = sim.now + ROUND

    def recover(self, sim: Simulation, body: Body) -> None:
        if self.wakes <= sim.now:
            Injuries.of(body).regain(sim, body, 1)

    def harm(self, sim: Simulation, body: Body) -> None:
        if survives(body, sim.party):
            second = str(sim.now)
            self.save(sim, body, sim.dice.roll(DEATH_SAVE, body.id, second), second)

    def state(self, body: Body, party: PartyState) -> State:
        return State.DEAD if self.failures == SAVES_TO_SETTLE else State.UP

    def readings(self, body: Body) -> dict[str, Any]:
        return {"death_saves": [self.successes, self.failures], "stable": self.stable}

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if body.alive and self.stable:
            description.badges.append(Badge(fact("badge.stable"), "warning"))
            if description.in_full:
                description.outlook += upcoming((fact("course.comes_round"), self.wakes))
        elif body.alive and self.dying:
            description.badges.append(Badge(self._tally, "danger"))
            description.ailments.insert(0, self._ailment(description))
            description.moves += (
                ["death_save", "stabilize"] if description.in_full else ["stabilize"]
            )

    @property
    def _tally(self) -> Fact:
        return fact("death_save.tally", successes=self.successes, failures=self.failures)

    def _ailment(self, description: Description) -> Ailment:
        ailment = Ailment(DYING, DYING, urgent=True, trend=Trend.WORSENING)
        if description.in_full:
            by_the_clock = upcoming((fact("course.death_save"), self.next_save))
            ailment.course = by_the_clock or [Upcoming(fact("course.death_save_in_turn"))]
        return ailment


def _news(kind: Kind, body: Body, told: Fact, working: list[Fact]) -> Event:
    return Event(kind, body.id, DYING, fact=told, working=working)
