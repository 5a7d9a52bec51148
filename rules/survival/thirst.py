from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from msgspec import field

from rules.action import BodyAction
from rules.durations import HOUR
from rules.events import Event, Kind
from rules.survival.needs import LITRES, water_need
from rules.survival.track import Track
from rules.timers import NEVER, Timer

if TYPE_CHECKING:
    from rules.body import Body
    from rules.scene import Scene

QUENCHING = HOUR


def dry_interval(health: int) -> int:
    """A point's time with no water, at an active person's need."""
    return 2 * (4 + health) * HOUR


class Thirst(Track):
    name = "thirst"

    timer: Timer = field(default_factory=Timer)
    short: bool = False  # of water, as of the last retuning
    quenched_at: int = NEVER

    @property
    def due(self) -> int:
        return min(self.timer.due, self.quenched_at)

    def drink(self, now: int) -> None:
        self.quenched_at = min(self.quenched_at, now + QUENCHING)

    def retune(self, scene: Scene, body: Body) -> None:
        scores, water = body.scores, scene.world.supplies.water_share(body)
        if self.short and water == 1:
            self.drink(scene.now)
        self.short = water < 1
        interval = None
        if self.short and self.quenched_at == NEVER:
            speed = Fraction(water_need(scores), LITRES["active"]) * (1 - Fraction(water))
            interval = dry_interval(scores.health) * Fraction(scores.thirst_factor) / speed
        self.timer.pace(scene.now, interval)

    def recover(self, scene: Scene, body: Body) -> None:
        if self.quenched_at <= scene.now:
            self.quenched_at = NEVER
            self.timer.stop()
            self.move_to(scene, body, 0)
            self.retune(scene, body)

    def harm(self, scene: Scene, body: Body) -> None:
        self.timer.repeat(scene.now)
        self.move_to(scene, body, self.pain + 1)

    def put_pain(self, scene: Scene, body: Body, pain: int) -> None:
        self.timer.stop()
        self.move_to(scene, body, pain)


class Drink(BodyAction):
    """Half a day's water at once."""

    do: Literal["drink"] = "drink"
    from_stock: bool = False

    def affect(self, scene: Scene, body: Body) -> None:
        if self.from_stock and not body.scores.hidden:
            scene.world.supplies.take(scene, "water", Fraction(water_need(body.scores), 2))
        body.thirst.drink(scene.now)
        scene.emit(Event(Kind.CIRCUMSTANCE, body.id, text="Drinks deeply."))
