"""The safety stop. It looks ahead on a copy, so no rule needs to know of it."""

from collections.abc import Callable, Collection
from enum import StrEnum, auto

from msgspec import Struct

from rules.body import Body
from rules.events import Audience, Event, Kind
from rules.pain.condition import Condition
from rules.pain.scale import CRITICAL, DEADLY
from rules.parts import State
from rules.scene import Scene
from rules.storage import copy_of
from rules.survival.suffocation import Suffocation
from rules.world import World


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

    def still_stands(self, world: World) -> bool:
        """Whether it has happened, and nobody has put it right or begun to."""
        body = world.bodies.get(self.who)
        if body is None or not body.alive or not self.holds_after:
            return False
        if self.peril is Peril.DOWN:
            return body.state is State.DOWN
        condition = self.condition_in(body)
        return bool(condition and not (condition.treated or condition.healer))

    def condition_in(self, body: Body) -> Condition | None:
        """The one that it is about: the worst, if several are alike."""
        alike = (c for c in body.conditions if (c.what, c.cause) == (self.what, self.cause))
        return max(alike, key=lambda each: each.pain, default=None)


_HARMS = {Kind.HARMED, Kind.WORSENED, Kind.DEEPENED, Kind.DAMAGED}
_GAINS = {Kind.HARMED, Kind.WORSENED, Kind.DEEPENED}
_FALLS = {Kind.DOWN, Kind.DIED}


def advance_safely(
    scene: Scene,
    until: int,
    budget: int,
    perils: Collection[Peril] = tuple(Peril),
    waived: Collection[Stop] = (),
) -> list[Stop]:
    """Advance, unless a player character is in peril on the way. Returns why it held, if it did."""
    world = scene.world
    if not perils or world.due > until:
        scene.advance(until, budget)
        return []
    before, told, dice, work = copy_of(world), len(scene.events), scene.dice, scene.work
    find = peril_finder(world, perils, waived)
    scene.dice = dice.fork()
    scene.advance(until, budget, enough=find)
    stops = find([event for event in scene.events[told:] if event.at == scene.now])
    ahead = [stop for stop in stops if not stop.holds_after]
    if not ahead:
        dice.made |= scene.dice.made
        scene.dice = dice
        return stops
    del scene.events[told:]
    scene.world = scene.parties[before.id] = before
    scene.dice, scene.work = dice, work
    scene.advance(ahead[0].at - 1)
    return ahead


def peril_finder(
    world: World, perils: Collection[Peril] = tuple(Peril), waived: Collection[Stop] = ()
) -> Callable[[list[Event]], list[Stop]]:
    """Gives a function that reads the stops from the second that `world` has just passed."""
    players = world.players
    # A stack of cold can leap past 4, so only its history tells which hit made it critical.
    critical_since = {
        (who, each.id): world.now
        for who in players
        for each in world.bodies[who].conditions
        if each.pain >= CRITICAL
    }

    def turns_critical(event: Event) -> bool:
        if event.what == Suffocation.name:
            return event.value == CRITICAL
        if event.kind is Kind.HARMED and not world.rules.crippling:
            return False
        told = event.what, event.cause, event.value
        conditions = world.bodies[event.who].conditions
        untreated = [c for c in conditions if (c.what, c.cause, c.pain) == told and not c.treated]
        return event.at in [
            critical_since.setdefault((event.who, each.id), event.at) for each in untreated
        ]

    def find(events: list[Event]) -> list[Stop]:
        omens = [event for event in events if is_omen(event) and event.who in players]
        stops = [_stop(e, events) for e in omens if e.kind in _FALLS or turns_critical(e)]
        return [stop for stop in stops if stop.peril in perils and stop not in waived]

    return find


def is_omen(event: Event) -> bool:
    """A quick test that every event which could stop the clock passes."""
    return event.kind in _FALLS or (event.kind in _GAINS and CRITICAL <= event.value < DEADLY)


def worst_harm(who: str, second: list[Event]) -> Event | None:
    harms = [each for each in second if each.who == who and each.kind in _HARMS]
    return max(harms, key=_rank_as_cause, default=None)


def _stop(event: Event, second: list[Event]) -> Stop:
    if event.kind is Kind.HARMED:
        secret = _is_unknown(event)
        return Stop(Peril.CRITICAL, event.who, event.at, event.what, event.cause, secret, True)
    if event.kind is Kind.DIED:
        peril, reason = Peril.DEATH, worst_harm(event.who, second) or event
    else:
        peril, reason = Peril.DOWN if event.kind is Kind.DOWN else Peril.CRITICAL, event
    return Stop(peril, event.who, event.at, reason.what, reason.cause, _is_secret(reason))


def _rank_as_cause(event: Event) -> tuple[bool, bool, int]:
    """Lost points count for more than any pain that does not kill."""
    return event.value >= DEADLY, event.kind is Kind.DAMAGED, event.value


def _is_secret(reason: Event) -> bool:
    """What only begins in that second has not begun while the clock holds, diagnosed or not."""
    onset = reason.kind is Kind.HARMED and bool(reason.cause)
    return onset or _is_unknown(reason)


def _is_unknown(reason: Event) -> bool:
    return reason.undiagnosed or reason.audience is Audience.GM
