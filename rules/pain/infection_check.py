"""The infection check, and the care that lowers its chance. Totte and Damage Points share it."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Struct, field
from pydantic import Field

from rules.body import Body
from rules.common.injuries import WOUND, wound_event
from rules.description import (
    Ailment,
    Badge,
    Description,
    Upcoming,
)
from rules.events import Event, Kind
from rules.facts import Fact, fact
from rules.pain.injuries import PainInjuries
from rules.pain.settings import InfectionRules
from rules.party import PartyState
from rules.quantities.dice import Die
from rules.quantities.durations import DAY
from rules.quantities.fields import Id
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import CharacterStep
from rules.timers import NEVER

Tag = Literal["dirty", "bite", "claw", "puncture", "foreign_body"]
Tags = Annotated[tuple[Tag, ...], Field(max_length=10)]

CHECK_AFTER = DAY
BASE_CHANCE = 20
TAG_CHANCES: dict[Tag, int] = {"dirty": 50, "bite": 60, "claw": 40}
CLEANING = 10
DRESSING = 5
LEVELS = ("mild", "moderate", "strong", "severe")
LEVEL_ROLLS = (40, 70, 90, 100)  # the highest d100 that gives each level
# Old wounds can still be cleaned, to no effect; remembering every one would slow a long campaign.
_REMEMBERED = 200

CHECK_DIE = Die("infection_check", 100, good_high=True)
LEVEL_DIE = Die("infection_level", 100, good_high=False)


class OpenWound(Struct):
    id: str
    cause: str
    tags: tuple[Tag, ...] = ()
    unchecked: bool = False
    cleaned: bool = False
    dressed: bool = False

    @property
    def lodged(self) -> bool:
        return "foreign_body" in self.tags

    def chance(self, party: PartyState) -> int:
        if self.lodged:
            return 100
        risks = {**TAG_CHANCES, "puncture": InfectionRules.of(party).puncture_risk}
        risk = BASE_CHANCE + sum(risks[tag] for tag in set(self.tags))
        return min(100, risk - CLEANING * self.cleaned - DRESSING * self.dressed)


class Watch(Struct):
    wounds: list[OpenWound] = []
    due: int = NEVER

    @property
    def lodged(self) -> bool:
        return any(wound.lodged for wound in self.wounds)

    def add(self, now: int, wound: OpenWound) -> None:
        older, newer = self.wounds[:-_REMEMBERED], self.wounds[-_REMEMBERED:]
        self.wounds = [*(each for each in older if each.unchecked or each.lodged), *newer, wound]
        if wound.unchecked:
            self.due = min(self.due, now + CHECK_AFTER)

    def forget(self, target: str) -> OpenWound | None:
        """Stop watching a wound, and give it if it was there."""
        forgotten = next((each for each in self.wounds if each.id == target), None)
        self.wounds = [each for each in self.wounds if each.id != target]
        if not any(wound.unchecked for wound in self.wounds):
            self.due = NEVER
        return forgotten

    def chance(self, party: PartyState) -> int:
        return max((wound.chance(party) for wound in self.wounds if wound.unchecked), default=0)

    def check(self, sim: Simulation, body: Body) -> tuple[int, list[Fact]] | None:
        """Make the check. Gives the level of the infection caught, and the working."""
        chance = self.chance(sim.party)
        self.due = NEVER
        for wound in self.wounds:
            wound.unchecked = False
        roll = sim.dice.roll(CHECK_DIE, body.id, str(sim.now))
        working = [fact("d100_against", roll=roll, chance=chance)]
        if roll > chance:
            sim.emit(Event(Kind.INFECTION, body.id, fact=fact("infection.none"), working=working))
            return None
        roll = sim.dice.roll(LEVEL_DIE, body.id, str(sim.now))
        level = bisect_left(LEVEL_ROLLS, roll)
        return level, [*working, fact("infection.level_roll", roll=roll, level=LEVELS[level])]


class WatchedInjuries(PainInjuries):
    """Injuries whose open wounds can fester."""

    watch: Watch = field(default_factory=Watch)

    def needing_care(self) -> list[OpenWound]:
        """The wounds that may yet fester, or have something stuck in them."""
        return [wound for wound in self.watch.wounds if wound.unchecked or wound.lodged]

    def causes(self) -> list[str]:
        return [*super().causes(), *(wound.cause for wound in self.needing_care())]

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        super().describe(description, body, party)
        if not (description.in_full and body.alive):
            return
        for wound in self.needing_care():
            _describe_care(wound, description, party)
        if self.watch.due < NEVER:
            check = fact("course.infection_check", chance=self.watch.chance(party))
            description.outlook.append(Upcoming(check, self.watch.due))


def _describe_care(wound: OpenWound, description: Description, party: PartyState) -> None:
    """Add the care that a wound needs. One that has closed can still fester, so it keeps a line."""
    ailment = next((each for each in description.ailments if each.id == wound.id), None)
    if ailment is None:
        ailment = Ailment(wound.id, WOUND, wound.cause, fact("closed_over"))
        description.ailments.append(ailment)
    if wound.lodged:
        ailment.badges.append(Badge(fact("badge.lodged"), "warning"))
        ailment.moves.append("extract")
    if wound.unchecked:
        ailment.badges.append(Badge(fact("badge.risk", chance=wound.chance(party)), "warning"))
        if not wound.dressed:
            ailment.moves.append("dress" if wound.cleaned else "clean")


class Care(CharacterStep):
    target: Id

    def affect(self, sim: Simulation, body: Body) -> None:
        wounds = WatchedInjuries.of(body).watch.wounds
        wound = next((each for each in wounds if each.id == self.target), None)
        if wound is None:
            raise Impossible("not_open", "target")
        self.tend(wound)
        working = [fact("risk", chance=wound.chance(sim.party))] if wound.unchecked else []
        sim.emit(wound_event(Kind.TENDED, body, wound.cause, fact(f"care.{self.do}"), working))

    def tend(self, wound: OpenWound) -> None:
        raise NotImplementedError


class Clean(Care):
    do: Literal["clean"] = "clean"

    def tend(self, wound: OpenWound) -> None:
        wound.cleaned = True


class Dress(Care):
    do: Literal["dress"] = "dress"

    def tend(self, wound: OpenWound) -> None:
        if not wound.cleaned:
            raise Impossible("not_cleaned", "target")
        wound.dressed = True


class Extract(Care):
    do: Literal["extract"] = "extract"

    def tend(self, wound: OpenWound) -> None:
        wound.tags = tuple(tag for tag in wound.tags if tag != "foreign_body")


def wounds_needing_care(body: Body) -> list[OpenWound]:
    injuries = PainInjuries.of(body)
    return injuries.needing_care() if isinstance(injuries, WatchedInjuries) else []


def care_needed(body: Body) -> Iterator[Care]:
    """The steps that would still lower their risk of infection, in the order to take them."""
    for wound in wounds_needing_care(body):
        if wound.lodged:
            yield Extract(who=body.id, target=wound.id)
        if wound.unchecked and not wound.cleaned:
            yield Clean(who=body.id, target=wound.id)
        if wound.unchecked and not wound.dressed:
            yield Dress(who=body.id, target=wound.id)
