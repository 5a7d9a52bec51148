"""Standing orders: a healer who acts unasked, while the group sleeps."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from rules.action import BodyAction
from rules.events import Audience, Event, Kind
from rules.pain.condition import WOUND, Condition, Phase
from rules.pain.treatment import Treat, why_untreatable
from rules.parts import State
from rules.rulesets.infection_check import care_needed
from rules.timers import NEVER

if TYPE_CHECKING:
    from rules.body import Body
    from rules.scene import Scene

Tends = Literal["bleeding", "wounds", "anything"]
DUTIES: dict[Tends, str] = {
    "bleeding": "binds any bleeding wound",
    "wounds": "treats any wound",
    "anything": "treats whatever can be treated",
}
_CASES_PER_VISIT = 10  # weighing this many costs about as much as visiting a body


class Order(Struct, omit_defaults=True):
    tends: Tends
    tried: list[tuple[str, str, int]] = []  # patient, condition and pain
    washes: bool = False

    def covers(self, condition: Condition) -> bool:
        if self.tends == "anything":
            return True
        bleeding = condition.phase is Phase.WORSENING
        return condition.what == WOUND and (bleeding or self.tends == "wounds")


class GiveOrder(BodyAction):
    do: Literal["order"] = "order"
    tends: Tends | None = None  # None withdraws the order
    washes: bool = False  # first extract, clean and dress what can be

    def affect(self, scene: Scene, body: Body) -> None:
        tried = body.order.tried if body.order else []
        body.order = Order(self.tends, tried, self.washes) if self.tends else None
        text = f"Standing order: {DUTIES[self.tends]}." if self.tends else "Standing order ended."
        scene.emit(Event(Kind.CIRCUMSTANCE, body.id, text=text, audience=Audience.PARTY))


def remind(scene: Scene) -> None:
    """An action comes after its second's orders, so they must look again in the next."""
    if any(body.order for body in scene.world.bodies.values()):
        scene.world.orders_due = scene.now + 1


def carry_out(scene: Scene) -> None:
    scene.world.orders_due = NEVER
    for healer in scene.world.bodies.values():
        if healer.order and healer.state is State.UP and not healer.scores.hidden:
            _follow(scene, healer, healer.order)


def _follow(scene: Scene, healer: Body, order: Order) -> None:
    if scene.world.is_busy(healer.id):
        return
    if order.washes:
        for patient in (each for each in scene.world.living if not each.scores.hidden):
            for care in list(care_needed(patient)):
                care.affect(scene, patient)
    cases = [
        (patient, condition)
        for patient in scene.world.living
        for condition in patient.conditions
        if not patient.scores.hidden and order.covers(condition)
    ]
    scene.work += len(cases) // _CASES_PER_VISIT
    present = {(patient.id, condition.id) for patient, condition in cases}
    order.tried = [attempt for attempt in order.tried if attempt[:2] in present]
    tried = set(order.tried)
    for patient, condition in sorted(cases, key=lambda case: _urgency(case[1]), reverse=True):
        attempt = patient.id, condition.id, condition.pain
        if why_untreatable(condition) or attempt in tried:
            continue
        name = f"{condition.id}@{scene.now}"
        treat = Treat.model_construct(
            id=name, who=patient.id, target=condition.id, healer=healer.id
        )
        if treat.chance(condition, healer):
            order.tried.append(attempt)
            treat.apply(scene)
            return


def _urgency(condition: Condition) -> tuple[bool, int]:
    """By what a healer can see: the choice must not give away an undiagnosed course."""
    return condition.diagnosed and condition.phase is Phase.WORSENING, condition.pain
