"""Damage Points counts wounds against one pool, and lets them fester."""

from __future__ import annotations

from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Struct, field

from rules.action import BodyAction
from rules.arithmetic import plain
from rules.durations import DAY, Duration, say_duration
from rules.events import Event, Kind
from rules.fields import MOST_POINTS, Points, PointsOrDice, whole
from rules.parts import State
from rules.refusal import Refusal
from rules.rulesets.infection import MILD, Infection
from rules.rulesets.infection_check import INFECTION, LEVELS, OpenWound, Tags, WatchedInjuries
from rules.rulesets.injuries import Loss, count_points, roll_fall_points, roll_points
from rules.timers import NEVER, Timer

if TYPE_CHECKING:
    from rules.body import Body
    from rules.house_rules import HouseRules
    from rules.pain.falls import Fall
    from rules.scene import Scene
    from rules.scores import Scores

ENDURANCE = 20
MOST_WOUNDS = 1000  # with the scars, which come only of wounds
MOST_SPELLS = 100


class Spell(Struct):
    """Magic that restores its points one by one."""

    began: int
    over: int
    points: int
    given: int = 0

    @property
    def due(self) -> int:
        return self.began + ceil(Fraction((self.given + 1) * self.over, self.points))


class PointInjuries(WatchedInjuries):
    wounds: list[Loss] = []  # oldest first
    wasted: int = 0  # points lost to infection, which come back last
    healing: Timer = field(default_factory=Timer)
    spells: list[Spell] = []
    infection: Infection | None = None
    scars: list[str] = []

    @property
    def due(self) -> int:
        fever = self.infection.due if self.infection else NEVER
        return min(self.healing.due, self.watch.due, fever, *[spell.due for spell in self.spells])

    @property
    def missing(self) -> int:
        return self.wasted + sum([wound.points for wound in self.wounds])

    @property
    def infected(self) -> bool:
        return self.infection is not None

    def state(self, scores: Scores, rules: HouseRules) -> State:
        dp = scores.max_dp - self.missing
        if dp <= rules.death_at:
            return State.DEAD
        prostrate = self.infection is not None and self.infection.effects.downs
        return State.DOWN if dp <= 0 or prostrate else State.UP

    def losses(self) -> list[Loss]:
        return self.wounds

    def share_lost(self, scores: Scores) -> Fraction:
        return Fraction(self.missing, scores.max_dp)

    def readings(self, scores: Scores) -> dict[str, Any]:
        endurance = self.limits(scores)["endurance"]
        if self.infection and self.infection.effects.halves_endurance:
            endurance = (endurance + 1) // 2
        return {
            "dp": scores.max_dp - self.missing,
            "endurance": endurance,
            "infection": LEVELS[self.infection.level] if self.infection else None,
            "scars": list(self.scars),
        }

    def limits(self, scores: Scores) -> dict[str, int]:
        endurance = ENDURANCE if scores.endurance is None else scores.endurance
        return {"dp": scores.max_dp, "endurance": endurance}

    def remarks(self, state: State) -> list[str]:
        return [self.infection.effects.describe()] if self.infection else []

    def scarred_by(self) -> list[str]:
        return self.scars

    def outlook(self, rules: HouseRules) -> list[tuple[str, int]]:
        return [
            ("regains a point", self.healing.due),
            ("magic restores a point", min([spell.due for spell in self.spells], default=NEVER)),
            ("the infection may turn", self.infection.due if self.infection else NEVER),
            *super().outlook(rules),
        ]

    def retune(self, scene: Scene, body: Body) -> None:
        slowing = self.infection.effects.slows_healing if self.infection else 1
        interval = slowing * scene.rules.natural_healing if slowing else None
        self.healing.run_while(self.missing > 0, scene.now, interval)

    def recover(self, scene: Scene, body: Body) -> None:
        if self.healing.due <= scene.now:
            self.healing.repeat(scene.now)
            scene.emit(Event(Kind.RESTORED, body.id, text="Regains a point.", routine=True))
            self._restore(scene, body, 1, by_magic=False)
        for spell in self.spells:
            given = min(spell.points, (scene.now - spell.began) * spell.points // spell.over)
            points, spell.given = min(given - spell.given, self.missing), given
            if points:
                text = f"Regains {count_points(points)} by magic."
                scene.emit(Event(Kind.RESTORED, body.id, text=text, routine=True))
                self.heal(scene, body, points)
        self.spells = [spell for spell in self.spells if spell.given < spell.points]
        self.retune(scene, body)

    def harm(self, scene: Scene, body: Body) -> None:
        if self.infection and self.infection.due <= scene.now:
            self._suffer_day(scene, body, self.infection)
        alive = self.state(body.scores, scene.rules) is not State.DEAD
        if alive and self.watch.due <= scene.now and (caught := self.watch.check(scene, body)):
            level, working = caught
            before = self.infection.level if self.infection else None
            self.infection = self.infection or Infection(level, scene.now, scene.now + DAY)
            self.infection.level = max(self.infection.level, level)
            scene.emit(self.infection.news(body, before, f"{working} → {LEVELS[level]}"))
        self.retune(scene, body)

    def take_fall(self, scene: Scene, body: Body, fall: Fall) -> None:
        points, working = roll_fall_points(scene, body, fall, body.scores.max_dp)
        self.wound(scene, body, Loss(fall.id, points, scars=fall.kind == "open"), working)

    def wound(self, scene: Scene, body: Body, blow: Loss, working: str, tags: Tags = ()) -> None:
        """A blow that can scar is an open wound."""
        if not blow.points:
            scene.emit(blow.event(Kind.SPARED, body, working=working))
            return
        self.check_room()
        blow.since = scene.now
        self.wounds.append(blow)
        if blow.scars:
            self.watch.add(scene.now, OpenWound(blow.id, tags, scene.rules.infection != "off"))
        text = f"{count_points(blow.points)}, {'open' if blow.scars else 'closed'}"
        scene.emit(blow.event(Kind.DAMAGED, body, text, working))

    def check_room(self) -> None:
        if len(self.wounds) + len(self.scars) >= MOST_WOUNDS:
            message = f"A character can have {MOST_WOUNDS:,} wounds and scars. Remove some first."
            raise Refusal(message, "who")

    def heal(self, scene: Scene, body: Body, points: int) -> None:
        self._restore(scene, body, points, by_magic=True)

    def remove(self, scene: Scene, body: Body, target: str) -> bool:
        if target == INFECTION and self.infection:
            self.infection = None
            return True
        before = len(self.wounds) + len(self.scars)
        self.wounds = [wound for wound in self.wounds if wound.id != target]
        self.scars = [scar for scar in self.scars if scar != target]
        return self.watch.forget(target) or before > len(self.wounds) + len(self.scars)

    def restored(self) -> PointInjuries:
        return PointInjuries(scars=self.scars)

    def _suffer_day(self, scene: Scene, body: Body, infection: Infection) -> None:
        if loss := infection.effects.daily_loss:
            self.wasted += loss
            scene.emit(Event(Kind.DAMAGED, body.id, INFECTION, text=f"{count_points(loss)} lost"))
        if self.state(body.scores, scene.rules) is not State.DEAD:
            infection.end_day(scene, body, lodged=self.watch.lodged)
        if infection.level < MILD:
            self.infection = None

    def _restore(self, scene: Scene, body: Body, points: int, *, by_magic: bool) -> None:
        while points and self.wounds:
            wound = self.wounds[0]
            taken = min(points, wound.points)
            wound.points, points = wound.points - taken, points - taken
            wound.scars = wound.scars and not by_magic
            if not wound.points:
                del self.wounds[0]
                if wound.scars:
                    self.scars.append(wound.id)
                scene.emit(wound.event(Kind.GONE, body, ", leaving a scar" if wound.scars else ""))
        self.wasted = max(0, self.wasted - points)


def _injuries(body: Body) -> PointInjuries:
    assert isinstance(body.injuries, PointInjuries)
    return body.injuries


class PointWound(BodyAction):
    do: Literal["wound"] = "wound"
    kind: Literal["open", "closed"] = "open"
    points: PointsOrDice
    combat: bool = False
    tags: Tags = ()

    def affect(self, scene: Scene, body: Body) -> None:
        points, working = roll_points(scene, body, self.id, self.points)
        blow = Loss(self.id, points, scars=self.kind == "open")
        _injuries(body).wound(scene, body, blow, working, self.tags)


class Magic(BodyAction):
    do: Literal["magic"] = "magic"
    points: PointsOrDice
    over: Duration = 0

    def affect(self, scene: Scene, body: Body) -> None:
        if self.over and len(_injuries(body).spells) >= MOST_SPELLS:
            raise Refusal(f"A character can be under {MOST_SPELLS} spells at once.", "over")
        points, working = roll_points(scene, body, self.id, self.points)
        pace = f" over {say_duration(self.over)}" if self.over else ""
        text = f"Healed by magic: {count_points(points)}{pace}."
        scene.emit(Event(Kind.RESTORED, body.id, text=text, working=working))
        if self.over and points:
            _injuries(body).spells.append(Spell(scene.now, self.over, points))
        else:
            _injuries(body).heal(scene, body, points)


class Cure(BodyAction):
    """A healer's success against infection: it ends, or falls by `levels`."""

    do: Literal["cure"] = "cure"
    levels: Points | None = None

    def affect(self, scene: Scene, body: Body) -> None:
        injuries = _injuries(body)
        infection = injuries.infection
        if infection is None:
            scene.emit(Event(Kind.TENDED, body.id, text="There is no infection to cure."))
            return
        before = infection.level
        infection.level -= len(LEVELS) if self.levels is None else self.levels
        if injuries.watch.lodged:
            infection.level = max(infection.level, MILD)
        scene.emit(infection.news(body, before, "a healer's cure"))
        if infection.level < MILD:
            injuries.infection = None


class SetPoints(BodyAction):
    """The GM's word on how many points are left."""

    do: Literal["set_points"] = "set_points"
    points: Annotated[int, whole(-MOST_POINTS, MOST_POINTS)]

    def affect(self, scene: Scene, body: Body) -> None:
        injuries, maximum = _injuries(body), body.scores.max_dp
        if self.points > maximum:
            raise Refusal(f"Their maximum is {maximum}. Raise that first.", "points")
        gain = self.points - (maximum - injuries.missing)
        if gain < 0:
            injuries.check_room()
        scene.emit(Event(Kind.RULING, body.id, text=f"Points set to {plain(self.points)}."))
        if gain < 0:
            injuries.wounds.append(Loss(self.id, -gain, since=scene.now))
        else:
            injuries.heal(scene, body, gain)
