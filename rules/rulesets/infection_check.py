"""The infection check, and the care that lowers its chance. Totte and Damage Points share it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Struct, field
from pydantic import Field

from rules.action import BodyAction
from rules.durations import DAY
from rules.events import Event, Kind
from rules.fields import Id
from rules.refusal import Refusal
from rules.rulesets.injuries import Injuries, wound_event
from rules.timers import NEVER

if TYPE_CHECKING:
    from rules.body import Body
    from rules.house_rules import HouseRules
    from rules.scene import Scene

Tag = Literal["dirty", "bite", "claw", "puncture", "foreign_body"]
Tags = Annotated[tuple[Tag, ...], Field(max_length=10)]

INFECTION = "infection"
CHECK_AFTER = DAY
BASE_CHANCE = 20
TAG_CHANCES: dict[Tag, int] = {"dirty": 50, "bite": 60, "claw": 40}
CLEANING = 10
DRESSING = 5
LEVELS = ("mild", "moderate", "strong", "severe")
LEVEL_ROLLS = (40, 70, 90, 100)  # the highest d100 that gives each level
# Old wounds can still be cleaned, to no effect; remembering every one would slow a long campaign.
_REMEMBERED = 200


class OpenWound(Struct, omit_defaults=True):
    id: str
    tags: tuple[Tag, ...] = ()
    unchecked: bool = False
    cleaned: bool = False
    dressed: bool = False

    @property
    def lodged(self) -> bool:
        return "foreign_body" in self.tags

    def chance(self, rules: HouseRules) -> int:
        if self.lodged:
            return 100
        risks = {**TAG_CHANCES, "puncture": rules.puncture_risk}
        risk = BASE_CHANCE + sum(risks[tag] for tag in set(self.tags))
        return min(100, risk - CLEANING * self.cleaned - DRESSING * self.dressed)


class Watch(Struct, omit_defaults=True):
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

    def forget(self, target: str) -> bool:
        before, self.wounds = self.wounds, [each for each in self.wounds if each.id != target]
        if not any(wound.unchecked for wound in self.wounds):
            self.due = NEVER
        return len(before) > len(self.wounds)

    def chance(self, rules: HouseRules) -> int:
        return max((wound.chance(rules) for wound in self.wounds if wound.unchecked), default=0)

    def check(self, scene: Scene, body: Body) -> tuple[int, str] | None:
        """The level of the infection caught, and the working."""
        chance = self.chance(scene.rules)
        self.due = NEVER
        for wound in self.wounds:
            wound.unchecked = False
        roll = roll_percent(scene, body, "infection_check")
        working = f"d100 = {roll} against {chance}%"
        if roll > chance:
            text = "No infection sets in."
            scene.emit(Event(Kind.INFECTION, body.id, text=text, working=working))
            return None
        roll = roll_percent(scene, body, "infection_level")
        return bisect_left(LEVEL_ROLLS, roll), f"{working}; level d100 = {roll}"


class WatchedInjuries(Injuries):
    watch: Watch = field(default_factory=Watch)

    def needing_care(self) -> list[OpenWound]:
        return [wound for wound in self.watch.wounds if wound.unchecked or wound.lodged]

    def outlook(self, rules: HouseRules) -> list[tuple[str, int]]:
        if self.watch.due == NEVER:
            return []
        return [(f"infection check at {self.watch.chance(rules)}%", self.watch.due)]


def roll_percent(scene: Scene, body: Body, purpose: str) -> int:
    return scene.dice.roll(100, body.id, purpose, str(scene.now))


class Care(BodyAction):
    target: Id

    told: ClassVar[str]

    def affect(self, scene: Scene, body: Body) -> None:
        assert isinstance(body.injuries, WatchedInjuries)
        wounds = body.injuries.watch.wounds
        wound = next((each for each in wounds if each.id == self.target), None)
        if wound is None:
            raise Refusal("That takes an open wound. Choose one.", "target")
        self.tend(wound)
        working = f"risk of infection {wound.chance(scene.rules)}%" if wound.unchecked else ""
        scene.emit(wound_event(Kind.TENDED, body, wound.id, self.told, working))

    def tend(self, wound: OpenWound) -> None:
        raise NotImplementedError


class Clean(Care):
    do: Literal["clean"] = "clean"
    told = "cleaned."

    def tend(self, wound: OpenWound) -> None:
        wound.cleaned = True


class Dress(Care):
    do: Literal["dress"] = "dress"
    told = "dressed."

    def tend(self, wound: OpenWound) -> None:
        if not wound.cleaned:
            raise Refusal("Clean the wound before dressing it.", "target")
        wound.dressed = True


class Extract(Care):
    do: Literal["extract"] = "extract"
    told = "nothing is left in it."

    def tend(self, wound: OpenWound) -> None:
        wound.tags = tuple(tag for tag in wound.tags if tag != "foreign_body")


def care_needed(body: Body) -> Iterator[Care]:
    """The steps that would still lower their risk of infection, in the order to take them."""
    for wound in body.injuries.needing_care():
        if wound.lodged:
            yield Extract(who=body.id, target=wound.id)
        if wound.unchecked and not wound.cleaned:
            yield Clean(who=body.id, target=wound.id)
        if wound.unchecked and not wound.dressed:
            yield Dress(who=body.id, target=wound.id)
