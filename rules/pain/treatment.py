from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from rules.action import BodyAction
from rules.durations import say_duration
from rules.events import Audience, Kind
from rules.fields import D8, Id, SignedStrength
from rules.pain.attack import Attack
from rules.pain.condition import WOUND, Condition, Phase
from rules.pain.scale import HEALING_DIFFICULTIES
from rules.parts import State
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.body import Body
    from rules.scene import Scene


class Treatment(Struct):
    """Work under way. Its outcome is settled at the start, and told to nobody until the end."""

    healer: str
    patient: str
    target: str
    ends: int
    success: bool
    working: str
    chance: Fraction  # before the die was rolled: all that a forecast may go by


def why_untreatable(condition: Condition) -> str | None:
    if not condition.begun:
        return "It has not begun, so there is nothing to treat yet."
    if condition.treated:
        return "It has been treated with success already."
    if condition.mended:
        return "It has begun to mend by itself, and is past treating."
    if condition.healer:
        return "A healer is at work on it already."
    if condition.phase is Phase.STACKING:
        return "It cannot be treated before they are in shelter."
    return None


class Treat(BodyAction):
    do: Literal["treat"] = "treat"
    target: Id  # a condition, or infection or an exposure type for the oldest treatable one
    healer: Id
    ability: SignedStrength | None = None
    surgery: bool | None = None
    roll: D8 | None = None
    success: bool | None = None

    def affect(self, scene: Scene, body: Body) -> None:
        condition, healer = self.checked(scene, body)
        margin, working = self.feat(condition, healer).resolve(scene, body.id, "treat", self.id)
        if self.success is not None:
            working = "outcome entered by the GM"
        lasts = scene.rules.treatment_times[condition.pain]
        ends, chance = scene.now + lasts, self.chance(condition, healer)
        scene.world.treatments.append(
            Treatment(
                healer=healer.id,
                patient=body.id,
                target=condition.id,
                ends=ends,
                success=margin >= 0,
                working=working,
                chance=chance,
            )
        )
        condition.healer = healer.id
        _report(scene, Kind.TREATMENT_BEGUN, body, condition, text=say_duration(lasts))

    def checked(self, scene: Scene, body: Body) -> tuple[Condition, Body]:
        condition = self._condition(body)
        if reason := why_untreatable(condition):
            raise Refusal(reason, "target")
        healer = scene.living(self.healer, "healer")
        if healer.state is not State.UP:
            raise Refusal("That healer is down. Choose another.", "healer")
        if scene.world.is_busy(healer.id):
            raise Refusal("That healer is busy with another treatment. Choose another.", "healer")
        return condition, healer

    def feat(self, condition: Condition, healer: Body) -> Attack:
        """It succeeds at a result of 0 or more."""
        if self.success is not None:
            return Attack(0 if self.success else -1, "")
        ability = healer.scores.healing if self.ability is None else self.ability
        surgery = condition.what == WOUND if self.surgery is None else self.surgery
        penalty = -healer.penalty() if surgery else 0
        difficulty = HEALING_DIFFICULTIES[condition.pain]
        hindrance = f" − own penalty {penalty}" if penalty else ""
        words = f"ability {ability}{hindrance} − difficulty {difficulty}"
        return Attack(ability - penalty - difficulty, words, "even", self.roll)

    def chance(self, condition: Condition, healer: Body) -> Fraction:
        margins = self.feat(condition, healer).results()
        return Fraction(sum(margin >= 0 for margin in margins), len(margins))

    def _condition(self, body: Body) -> Condition:
        if body.track(self.target):
            raise Refusal("Only food, water, air or rest will cure that.", "target")
        alike = [each for each in body.conditions if each.what == self.target and not each.cause]
        if not alike or body.condition(self.target):
            return body.present(self.target)
        return next((each for each in alike if not why_untreatable(each)), alike[0])


class BreakOff(BodyAction):
    """Call off the treatment of a condition. It counts as a failure."""

    do: Literal["break_off"] = "break_off"
    target: Id

    def affect(self, scene: Scene, body: Body) -> None:
        healer = body.present(self.target).healer
        if not healer:
            raise Refusal("Nobody is treating that now.", "target")
        break_off(scene, next(each for each in scene.world.treatments if each.healer == healer))


def finish_due(scene: Scene) -> None:
    for treatment in [each for each in scene.world.treatments if each.ends <= scene.now]:
        body = scene.world.bodies[treatment.patient]
        condition = body.present(treatment.target)
        kind = Kind.TREATMENT_WORKED if treatment.success else Kind.TREATMENT_FAILED
        _report(scene, kind, body, condition, treatment.working)
        condition.release_healer(scene)
        if treatment.success:
            _succeed(scene, body, condition)
        else:
            condition.retune(scene, body)
        body.due = scene.now  # so that it is reckoned with the rest of this second


def break_off_impossible(scene: Scene) -> None:
    """End each treatment whose healer is no longer up, or whose patient is dead."""
    bodies = scene.world.bodies
    for treatment in list(scene.world.treatments):
        if bodies[treatment.healer].state is not State.UP or not bodies[treatment.patient].alive:
            break_off(scene, treatment)


def break_off(scene: Scene, treatment: Treatment) -> None:
    patient = scene.world.bodies[treatment.patient]
    condition = patient.present(treatment.target)
    if patient.alive:
        _report(scene, Kind.TREATMENT_BROKEN, patient, condition)
    condition.release_healer(scene)
    condition.retune(scene, patient)
    patient.due = min(patient.due, condition.timer.due)


def _report(
    scene: Scene, kind: Kind, patient: Body, condition: Condition, working: str = "", text: str = ""
) -> None:
    event = condition.event(kind, patient, working, text)
    event.healer = condition.healer
    if scene.world.bodies[condition.healer].scores.hidden:
        event.audience = Audience.GM
    scene.emit(event)


def _succeed(scene: Scene, body: Body, condition: Condition) -> None:
    condition.treated = True
    if condition.progression:
        condition.buildup = condition.progression = None
    elif condition.phase is Phase.BUILDING:
        condition.peak -= 1
    else:
        condition.ease(scene, body)
        return
    condition.move_on(scene, body)
