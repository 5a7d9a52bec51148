"""Courses of action to compare, each as the steps that a GM would enter."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.body import Body
from rules.common.routine import Routine
from rules.common.supplies import Supplies
from rules.common.weather import Weather
from rules.forecast.dice import KindDice
from rules.party import PartyState
from rules.quantities.durations import DAY, HOUR
from rules.settings import RESTFUL
from rules.simulation import Simulation
from rules.step import StepFields
from rules.steps import read_step
from rules.storage import copy_of

_MARCHING_DAY = ("moderate", "rest", "sleep")


def following(party: PartyState, steps: Iterable[StepFields]) -> PartyState:
    """A copy on which the steps have been taken. Each run rolls any treatment afresh."""
    sim = Simulation(copy_of(party), KindDice())
    for fields in steps:
        sim.perform(read_step(party.ruleset.name, fields))
    return sim.party


def kept_supplied(party: PartyState) -> PartyState:
    """The party as if each stock that has not run out yet were refilled in time."""
    supplies = Supplies.of(party)
    refilled = Supplies({name: stock for name, stock in supplies.stocks.items() if stock.empty})
    return replace(party, parts=[refilled if part is supplies else part for part in party.parts])


def bed_rest(party: PartyState, body: Body) -> Iterator[StepFields]:
    """Sleep and shelter: only the steps that would change something."""
    on_routine = Routine.of(party).blocks and not body.scores.excused
    if on_routine or body.scores.exertion not in RESTFUL:
        yield {"do": "set", "who": body.id, "exertion": "sleep", "excused": True}
    if Weather.of(body).exposures:
        yield {"do": "shelter", "who": body.id}
    yield from party.ruleset.advisor.bed_rest(party, body)


def march(party: PartyState, body: Body) -> Iterator[StepFields]:
    """March eight hours a day, from now. One who is excused from a routine takes it up again."""
    if body.scores.excused:
        yield {"do": "set", "who": body.id, "excused": False}
    if not Routine.of(party).blocks:
        blocks = [{"length": 8 * HOUR, "exertion": each} for each in _MARCHING_DAY]
        yield {"do": "routine", "blocks": blocks, "starts": party.now % DAY}
