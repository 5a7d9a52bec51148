"""The dangers that no luck can avert."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.common.plans import Plans
from rules.events import Event, Kind
from rules.forecast.dice import KindDice, rehearse
from rules.party import PartyState
from rules.stops import Peril, Stop, peril_finder, worst_harm

BUDGET = 8000


class Foresight(NamedTuple):
    stops: list[Stop]
    horizon: int  # the last game second that the budget reached


def foresee(party: PartyState, until: int) -> Foresight:
    """What befalls player characters if nobody steps in, earliest first, as far as the budget goes.

    Where dice have a say, each comes at the latest moment that they allow. Nothing is certain
    beyond a plan that may help by chance, so it looks no further.
    """
    sim = rehearse(party, KindDice())
    find = peril_finder(sim.party)
    stops: list[Stop] = []

    def note(second: list[Event]) -> None:
        stops.extend(with_reasons(find(second), second))

    sim.advance(min(until, Plans.of(party).next_chance_of_help(party) - 1), BUDGET, note)
    return Foresight(stops, sim.now)


def with_reasons(stops: list[Stop], second: list[Event]) -> Iterator[Stop]:
    """A fall that has happened needs no reason, but one still to come can be prevented."""
    for stop in stops:
        if stop.peril is not Peril.DOWN:
            yield stop
        elif harm := worst_harm(stop.who, second):
            yield replace(stop, what=harm.what, cause=harm.cause, secret=harm.undiagnosed)
        else:
            fevered = any(each.kind is Kind.INFECTION and each.who == stop.who for each in second)
            yield replace(stop, what=Kind.INFECTION.value if fevered else "")
