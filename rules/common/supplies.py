"""A party's stocks: food in days for one active person, water in litres."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Annotated, Literal, Self

from msgspec import Struct

from rules.body import Body
from rules.common.needs import daily_uses, water_need
from rules.events import Audience, Event, Kind
from rules.facts import fact
from rules.parts import Part, PartyPart
from rules.party import PartyState
from rules.quantities.durations import DAY
from rules.quantities.fields import exact
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import CharacterStep, Step
from rules.timers import EMPTY, NEVER, earliest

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
        return self.due == NEVER and not self.amount


class Supplies(PartyPart, tag="supplies"):
    stocks: dict[str, Stock] = {}  # only those that the party keeps count of

    def share(self, body: Body, name: str) -> Decimal:
        """How much of their need for food or water is met."""
        lacking = name in self.stocks and self.stocks[name].empty and draws_on_stock(body)
        return _NOTHING if lacking else getattr(body.scores, name)

    def add(self, now: int, name: str, amount: Fraction) -> None:
        had = self.stocks[name].left(now) if name in self.stocks else EMPTY
        self.stocks[name] = Stock(had + amount, now)

    def take(self, sim: Simulation, name: str, amount: Fraction) -> None:
        """Take so much from a stock at once, or refuse if it is not there."""
        if name not in self.stocks or self.stocks[name].left(sim.now) < amount:
            raise Impossible("too_little", "from_stock", stock=name)
        self.add(sim.now, name, -amount)
        if not self.stocks[name].amount:
            self.stocks[name].due = sim.now
            self.pass_second(sim)

    def due(self, party: PartyState) -> int:
        return earliest(self.stocks.values())

    def pass_second(self, sim: Simulation) -> None:
        if self.due(sim.party) > sim.now:
            return
        for name, stock in self.stocks.items():
            if stock.due <= sim.now:
                self.stocks[name] = Stock(EMPTY, sim.now)
                told = fact("runs_out", stock=name)
                sim.emit(Event(Kind.SUPPLIES_OUT, fact=told, audience=Audience.PARTY))
        sim.retune_all()

    def retune(self, sim: Simulation) -> None:
        if self.stocks:
            uses = _daily_uses(sim.party)
            for name, stock in self.stocks.items():
                stock.use_at(sim.now, uses[name])

    def note_state(self, sim: Simulation) -> None:
        self.retune(sim)

    def split(self, sim: Simulation, leaving: Collection[str]) -> Self:
        theirs, party = type(self)(), sim.party
        if set(leaving) <= party.hidden:
            return theirs  # or they would bring an empty stock to a party that counts none
        mouths = [body.id for body in party.living if draws_on_stock(body)]
        share = Fraction(sum(who in mouths for who in leaving), len(mouths) or 1)
        for name, stock in self.stocks.items():
            left = stock.left(sim.now)
            theirs.stocks[name] = Stock(left * share, sim.now)
            self.stocks[name] = Stock(left * (1 - share), sim.now)
        return theirs

    def absorb(self, sim: Simulation, other: Simulation) -> None:
        for name, stock in self.of(other.party).stocks.items():
            if left := stock.left(sim.now):
                self.add(sim.now, name, left)

    def for_members(self, whole: PartyState, members: PartyState) -> Self:
        """Give their share of the stocks, which runs out when the whole would at the
        present rate.
        """
        theirs, now = type(self)(), whole.now
        for name, stock in self.stocks.items():
            if stock.due == NEVER:
                theirs.stocks[name] = Stock(stock.left(now), now)
                continue
            use = _daily_uses(members)[name]
            theirs.stocks[name] = Stock(use * (stock.due - now) / DAY, now, use, stock.due)
        return theirs


def draws_on_stock(body: Body) -> bool:
    """Whether they eat the party's food. One with no appetite finds their own."""
    return body.scores.of_the_party and body.scores.appetite > 0


def half_a_days_water(body: Body) -> Fraction:
    return Fraction(water_need(body.scores), 2)


def _daily_uses(party: PartyState) -> Mapping[str, Fraction]:
    return daily_uses([body.scores for body in party.living if draws_on_stock(body)])


class Supply(Step):
    """Add to the stocks, or count them anew; when counting, one left out is no longer tracked."""

    do: Literal["supply"] = "supply"
    mode: Literal["add", "count"] = "add"
    food: Amount | None = None
    water: Amount | None = None

    def apply(self, sim: Simulation) -> None:
        supplies = Supplies.of(sim.party)
        if self.mode == "count":
            supplies.stocks.clear()
        entered = {"food": self.food, "water": self.water}
        amounts = {name: amount for name, amount in entered.items() if amount is not None}
        for name, amount in amounts.items():
            supplies.add(sim.now, name, Fraction(amount))
        stocks = [fact(f"stock.{name}", amount=str(amount)) for name, amount in amounts.items()]
        told = fact(f"supply.{self.mode}", stocks=stocks) if stocks else fact("supply.none")
        sim.emit(Event(Kind.CIRCUMSTANCE, fact=told, audience=Audience.PARTY))
        sim.retune_all()


class Drinker(Part):
    """The part that a drink is good for."""

    def drink(self, sim: Simulation, body: Body) -> None:
        raise NotImplementedError


class Drink(CharacterStep):
    """Drink half a day's water at once."""

    do: Literal["drink"] = "drink"
    from_stock: bool = False

    def affect(self, sim: Simulation, body: Body) -> None:
        if self.from_stock and body.scores.of_the_party:
            Supplies.of(sim.party).take(sim, "water", half_a_days_water(body))
        Drinker.of(body).drink(sim, body)
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=fact("drinks")))
