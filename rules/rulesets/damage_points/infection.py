"""The course of an infection in Damage Points."""

from typing import NamedTuple

from msgspec import Struct

from rules.body import Body
from rules.events import Event, Kind
from rules.facts import Fact, fact
from rules.pain.infection_check import LEVELS
from rules.quantities.dice import Die
from rules.quantities.durations import DAY
from rules.simulation import Simulation


class Toll(NamedTuple):
    """What one level of infection does."""

    eases_on: int
    slows_healing: int | None  # None if it holds healing altogether
    daily_loss: int
    halves_endurance: bool
    downs: bool = False

    @property
    def fact(self) -> Fact:
        code = "infection.slows" if self.slows_healing else "infection.holds"
        return fact("infection.toll", healing=fact(code), loss=self.daily_loss, downs=self.downs)


TOLLS = (
    Toll(50, 2, 0, halves_endurance=False),
    Toll(30, 2, 0, halves_endurance=True),
    Toll(10, None, 1, halves_endurance=True),
    Toll(5, None, 2, halves_endurance=True, downs=True),
)
WORSENS_ON = 10
EASE_DIE = Die("infection_ease", 100, good_high=False)
WORSEN_DIE = Die("infection_worsen", 100, good_high=True)
MILD, SEVERE = 0, len(LEVELS) - 1


class Infection(Struct):
    level: int
    since: int
    due: int  # the end of its present day

    @property
    def toll(self) -> Toll:
        return TOLLS[self.level]

    def end_day(self, sim: Simulation, body: Body, *, lodged: bool) -> None:
        """Make the day's rolls. Below MILD, it is over."""
        first_day, before = self.due == self.since + DAY, self.level
        self.due += DAY
        rolls = []
        if not first_day and not (lodged and self.level == MILD):
            roll = sim.dice.roll(EASE_DIE, body.id, str(sim.now))
            rolls.append(fact("infection.ease_roll", roll=roll, on=self.toll.eases_on))
            self.level -= roll <= self.toll.eases_on
        if self.level == before != SEVERE:
            roll = sim.dice.roll(WORSEN_DIE, body.id, str(sim.now))
            rolls.append(fact("infection.worsen_roll", roll=roll, on=WORSENS_ON))
            self.level += roll <= WORSENS_ON
        sim.emit(self.news(body, before, rolls))

    def news(self, body: Body, before: int | None, working: list[Fact]) -> Event:
        if self.level < MILD:
            told = fact("infection.gone")
        elif before is None:
            told = fact("infection.begins", level=LEVELS[self.level])
        else:
            change = (
                "stays" if self.level == before else "eases" if self.level < before else "worsens"
            )
            told = fact(f"infection.{change}", level=LEVELS[self.level])
        unchanged = self.level == before
        event = Event(Kind.INFECTION, body.id, fact=told, working=working, routine=unchanged)
        if before is None and self.level >= MILD:
            event.value = 1  # it has just set in
        return event
