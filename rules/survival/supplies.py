"""A party's stocks: food in days for one active person, water in litres."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Struct

from rules.action import Action
from rules.durations import DAY
from rules.events import Audience, Event, Kind
from rules.fields import exact
from rules.refusal import Refusal
from rules.survival.needs import food_need, water_need
from rules.timers import EMPTY, NEVER

if TYPE_CHECKING:
    from rules.body import Body
    from rules.scene import Scene

UNITS = {"food": "rations", "water": "litres"}
_NOTHING = Decimal(0)

Amount = Annotated[Decimal, exact("0", 1_000_000)]


class Stock(Struct):
    amount: Fraction  # as it stood at `since`
    since: int
    daily_use: Fraction = EMPTY
    due: int = NEVER

    def left(self, now: int) -> Fraction:
        return max(EMPTY, self.amount - self.daily_use * (now - self.since) / DAY)

    def use_at(self, now: int, daily_use: Fraction) -> None:
        if daily_use != self.daily_use:
            self.amount, self.since, self.daily_use = self.left(now), now, daily_use
            # One that has just run dry stays due, so that its running out is not missed.
            if self.amount:
                self.due = now + ceil(self.amount / daily_use * DAY) if daily_use else NEVER

    @property
    def empty(self) -> bool:
        return not self.amount and self.due == NEVER


class Supplies(Struct, omit_defaults=True):
    stocks: dict[str, Stock] = {}  # only those that the party keeps count of

    @property
    def due(self) -> int:
        return min([stock.due for stock in self.stocks.values()]) if self.stocks else NEVER

    def food_share(self, body: Body) -> Decimal:
        return _NOTHING if self._lacks(body, "food") else body.scores.food

    def water_share(self, body: Body) -> Decimal:
        return _NOTHING if self._lacks(body, "water") else body.scores.water

    def retune(self, scene: Scene) -> None:
        for name, stock in self.stocks.items():
            uses = (daily_use(body, name) for body in scene.world.living if draws_on_stock(body))
            stock.use_at(scene.now, sum(uses, EMPTY))

    def run_out(self, scene: Scene) -> None:
        for name, stock in self.stocks.items():
            if stock.due <= scene.now:
                self.stocks[name] = Stock(EMPTY, scene.now)
                text = f"The {name} has run out."
                scene.emit(Event(Kind.SUPPLIES_OUT, text=text, audience=Audience.PARTY))
        scene.retune_all()

    def add(self, now: int, name: str, amount: Fraction) -> None:
        had = self.stocks[name].left(now) if name in self.stocks else EMPTY
        self.stocks[name] = Stock(had + amount, now)

    def take(self, scene: Scene, name: str, amount: Fraction) -> None:
        """Take so much from a stock at once, or refuse if it is not there."""
        if name not in self.stocks or self.stocks[name].left(scene.now) < amount:
            raise Refusal(f"The party has too little {name} left for that.", "from_stock")
        self.add(scene.now, name, -amount)
        if not self.stocks[name].amount:
            self.stocks[name].due = scene.now
            self.run_out(scene)

    def _lacks(self, body: Body, name: str) -> bool:
        return name in self.stocks and self.stocks[name].empty and draws_on_stock(body)


def draws_on_stock(body: Body) -> bool:
    """A hidden NPC would give itself away by eating. One with no appetite finds its own."""
    return not body.scores.hidden and body.scores.appetite > 0


def daily_use(body: Body, name: str) -> Fraction:
    scores = body.scores
    if name == "food":
        return food_need(scores) * Fraction(scores.food * scores.appetite)
    return water_need(scores) * Fraction(scores.water * scores.appetite)


class Supply(Action):
    """Add to the stocks, or count them anew; when counting, one left out is no longer tracked."""

    do: Literal["supply"] = "supply"
    mode: Literal["add", "count"] = "add"
    food: Amount | None = None
    water: Amount | None = None

    def apply(self, scene: Scene) -> None:
        supplies = scene.world.supplies
        if self.mode == "count":
            supplies.stocks.clear()
        entered = {"food": self.food, "water": self.water}
        amounts = {name: amount for name, amount in entered.items() if amount is not None}
        for name, amount in amounts.items():
            supplies.add(scene.now, name, Fraction(amount))
        told = " and ".join(f"{float(amounts[name]):g} {UNITS[name]} of {name}" for name in amounts)
        lead = "Resupplied with" if self.mode == "add" else "The stocks stand at"
        text = f"{lead} {told}." if told else "Supplies are not counted."
        scene.emit(Event(Kind.CIRCUMSTANCE, text=text, audience=Audience.PARTY))
        scene.retune_all()
