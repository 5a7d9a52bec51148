"""The safety stop. It looks ahead on a copy, so no rule needs to know of it."""

from collections.abc import Callable, Collection
from enum import StrEnum, auto

from msgspec import Struct

from rules.common.effects.active import EFFECT
from rules.description import Ailment
from rules.events import FATAL, Audience, Event, Kind
from rules.parts import State
from rules.party import PartyState
from rules.simulation import Simulation
from rules.storage import copy_of


class Peril(StrEnum):
    CRITICAL = auto()
    DOWN = auto()
    DEATH = auto()


class Stop(Struct, frozen=True):
    peril: Peril
    who: str
    at: int  # when it happens; the clock holds a second sooner, unless `holds_after`
    what: str = ""
    cause: str = ""
    secret: bool = False  # the reason is something that the player does not know
    sudden: bool = False  # it is critical from the moment it begins

    @property
    def holds_after(self) -> bool:
        """Whether the clock holds once it has happened. Nobody can treat what has not begun."""
        return self.peril is Peril.DOWN or self.sudden

    def still_stands(self, party: PartyState) -> bool:
        """Whether it has happened, and nobody has put it right or begun to."""
        body = party.bodies.get(self.who)
        if body is None or not body.alive or not self.holds_after:
            return False
        if self.peril is Peril.DOWN:
            return body.state is State.DOWN
        return any(each.urgent for each in self.ailments_in(party))

    def ailments_in(self, party: PartyState) -> list[Ailment]:
        """The lines of their card that it is about, the worst first."""
        body = party.bodies.get(self.who)
        ailments = party.describe(body, Audience.GM).ailments if body else []
        alike = (each for each in ailments if (each.what, each.cause) == (self.what, self.cause))
        return sorted(alike, key=lambda each: -(each.pain or 0))


_HARMS = {Kind.HARMED, Kind.WORSENED, Kind.DEEPENED, Kind.DAMAGED}
_FALLS = {Kind.DOWN, Kind.DIED}


def advance_safely(
    sim: Simulation,
    until: int,
    budget: int,
    perils: Collection[Peril] = tuple(Peril),
    waived: Collection[Stop] = (),
) -> list[Stop]:
    """Advance, unless a player character is in peril on the way. Returns why it held, if it did.

    It also ends, with no hold, after a second in which a plan stops the clock.
    """
    party = sim.party
    if not perils or party.due > until:
        sim.advance(until, budget, enough=stops_the_clock)
        return []
    before, told, dice, work = copy_of(party), len(sim.events), sim.dice, sim.work
    find = peril_finder(party, perils, waived)
    sim.dice = dice.fork()
    sim.advance(until, budget, enough=lambda second: find(second) or stops_the_clock(second))
    stops = find([event for event in sim.events[told:] if event.at == sim.now])
    ahead = [stop for stop in stops if not stop.holds_after]
    if not ahead:
        dice.made |= sim.dice.made
        sim.dice = dice
        return stops
    del sim.events[told:]
    sim.party = sim.parties[before.id] = before
    sim.dice, sim.work = dice, work
    sim.advance(ahead[0].at - 1)
    return ahead


def peril_finder(
    party: PartyState, perils: Collection[Peril] = tuple(Peril), waived: Collection[Stop] = ()
) -> Callable[[list[Event]], list[Stop]]:
    """Make a function that reads the stops from the second that `party` has just passed."""
    players = party.players

    def find(events: list[Event]) -> list[Stop]:
        omens = [event for event in events if is_omen(event) and event.who in players]
        stops = [_stop(event, events) for event in omens]
        return [stop for stop in stops if stop.peril in perils and stop not in waived]

    return find


def stops_the_clock(events: list[Event]) -> bool:
    return Kind.REMINDER in [event.kind for event in events]


def is_omen(event: Event) -> bool:
    """Whether an event could stop the clock."""
    return event.crisis or event.kind in _FALLS


def worst_harm(who: str, second: list[Event]) -> Event | None:
    """Of two that rank alike, the first: an effect tells of its damage before the wound does."""
    harms = [each for each in second if each.who == who and each.kind in _HARMS]
    return max(harms, key=_rank_as_cause, default=None)


def _stop(event: Event, second: list[Event]) -> Stop:
    if event.kind is Kind.HARMED:
        secret = _is_unknown(event)
        return Stop(Peril.CRITICAL, event.who, event.at, event.what, event.cause, secret, True)
    if event.kind not in _FALLS:
        secret = bool(event.plan) or _is_secret(event)  # a plan has not happened while it holds
        return Stop(Peril.CRITICAL, event.who, event.at, event.what, event.cause, secret)
    reason = worst_harm(event.who, second) or event
    if event.kind is Kind.DOWN:
        # A fall is never secret, so only GMs are shown its reason.
        named = reason if reason.what == EFFECT else event
        return Stop(Peril.DOWN, event.who, event.at, named.what, named.cause)
    begins = any(e.onset and (e.who, e.cause) == (reason.who, reason.cause) for e in second)
    secret = begins or bool(event.plan) or _is_secret(reason)
    return Stop(Peril.DEATH, event.who, event.at, reason.what, reason.cause, secret)


def _rank_as_cause(event: Event) -> tuple[bool, bool, int]:
    """Lost points count for more than any pain that does not kill."""
    return event.value >= FATAL, event.kind is Kind.DAMAGED, event.value


def _is_secret(reason: Event) -> bool:
    """What only begins in that second has not begun while the clock holds, diagnosed or not."""
    onset = reason.kind is Kind.HARMED and bool(reason.cause)
    return onset or _is_unknown(reason)


def _is_unknown(reason: Event) -> bool:
    return reason.undiagnosed or reason.audience is Audience.GM
