"""Playing the future over and over, within a budget."""

from collections.abc import Collection
from typing import NamedTuple

from rules.body import Body
from rules.common.contagion import Contagion
from rules.common.routine import Routine
from rules.common.supplies import Supplies
from rules.events import Event, Kind
from rules.forecast.dice import BATCH, FairDice, rehearse
from rules.forecast.perils import with_reasons
from rules.parts import State
from rules.party import PartyState
from rules.stops import Stop, is_omen, peril_finder
from rules.storage import fingerprint
from rules.timers import NEVER

MOST_RUNS = 5 * BATCH
FEWEST_RUNS = 10
BUDGET = 15_000


class Health(NamedTuple):
    burden: int
    missing: int
    state: State
    fit: bool
    infected: bool
    lasting: int  # permanent penalties, with those that are bound to come
    diseases: frozenset[str]  # by their causes


def health_of(body: Body, party: PartyState) -> Health:
    """Sum up a body. A routine tires everyone every day, so its tiredness makes nobody unfit."""
    burden, missing, infected = body.burden, body.missing, body.infected
    usual = body.tiredness if Routine.of(party).blocks else 0
    ailing = missing or infected or body.shown_burden > usual
    ailing = ailing or any(part.ails or part.brewing for part in body.parts)
    fit = not ailing and body.state is State.UP
    diseases = frozenset([case.cause for case in Contagion.of(body).cases])
    lasting = sum([part.lasting_penalty(party) for part in body.parts])
    return Health(burden, missing, body.state, fit, infected, lasting, diseases)


class Run:
    """One way that things may go."""

    def __init__(self, party: PartyState, watched: Collection[str], number: int) -> None:
        self._dice = FairDice(number, party)
        self._sim = rehearse(party, self._dice)
        self._find = peril_finder(self._sim.party)
        self._rolls_seen = 0
        self.last_turn = b""  # how the party stood after the last die
        self.reached = party.now
        self.first_roll = NEVER
        self.stops: list[Stop] = []
        self.shortages: dict[str, int] = {}  # when each stock runs out
        self.courses = {who: [(party.now, health_of(party.bodies[who], party))] for who in watched}

    @property
    def work(self) -> int:
        return self._sim.work

    @property
    def certain(self) -> bool:
        return not self._dice.rolled

    def play(self, until: int, budget: int, endings: dict[bytes, "Run"]) -> None:
        """Play the run to its horizon.

        Once the dice have led to where another run rolled its last, it ends as that one did.
        """
        sim = self._sim
        if not self._meets(endings):
            sim.advance(until, budget, lambda second: self._note(second) | self._meets(endings))
        if twin := endings.get(self.last_turn):
            self._end_like(twin)
        else:
            self.reached = until if self._over else sim.now
            endings[self.last_turn] = self

    def play_on_while_certain(self, until: int, budget: int) -> None:
        sim = self._sim
        if self.reached < until:
            sim.advance(until, budget, lambda second: not self.certain or self._note(second))
            self.reached = until if self._over else sim.now - (not self.certain)

    @property
    def _over(self) -> bool:
        return all(course[-1][1].state is State.DEAD for course in self.courses.values())

    def _note(self, second: list[Event]) -> bool:
        """Note how those who are watched stand, and say whether there is nobody left to watch."""
        party = self._sim.party
        for who in {event.who for event in second} & self.courses.keys():
            course, health = self.courses[who], health_of(party.bodies[who], party)
            if health != course[-1][1]:
                course.append((party.now, health))
        if not any(is_omen(event) or event.kind is Kind.SUPPLIES_OUT for event in second):
            return False
        self.stops += with_reasons(self._find(second), second)
        for name, stock in Supplies.of(party).stocks.items():
            if stock.empty and stock.since == party.now:
                self.shortages.setdefault(name, party.now)
        return self._over

    def _meets(self, endings: dict[bytes, "Run"]) -> bool:
        if self._dice.rolled == self._rolls_seen:
            return False
        self._rolls_seen, party = self._dice.rolled, self._sim.party
        self.first_roll = min(self.first_roll, party.now)
        for body in party.bodies.values():
            body.trail.clear()
        self.last_turn = fingerprint(party)
        return self.last_turn in endings

    def _end_like(self, twin: "Run") -> None:
        now = self._sim.now
        self.reached = twin.reached
        self.stops += [stop for stop in twin.stops if stop.at > now]
        self.shortages |= {name: at for name, at in twin.shortages.items() if at > now}
        for who, course in self.courses.items():
            course += [change for change in twin.courses[who] if change[0] > now]


class Forecast(NamedTuple):
    runs: list[Run]
    horizon: int  # the last game second that every run reached

    @property
    def exact(self) -> bool:
        return len(self.runs) == 1

    @property
    def first_roll(self) -> int:
        """Whatever comes before this second is certain."""
        return self.runs[0].first_roll


def forecast(
    party: PartyState, watched: Collection[str], until: int, budget: int = BUDGET
) -> Forecast:
    """The budget first cuts the number of runs, and then how far each one gets."""
    endings: dict[bytes, Run] = {}
    runs: list[Run] = []
    spent, horizon = 0, until
    while len(runs) < FEWEST_RUNS or (len(runs) < MOST_RUNS and spent < budget):
        run = Run(party, watched, len(runs))
        run.play(horizon, budget // FEWEST_RUNS, endings)
        if run.certain:
            run.play_on_while_certain(until, budget)
            return Forecast([run], run.reached)
        runs.append(run)
        spent, horizon = spent + run.work + len(party.bodies), min(horizon, run.reached)
    in_whole_batches = len(runs) - len(runs) % BATCH  # only over those do the dice fall evenly
    return Forecast(runs[:in_whole_batches] or runs, horizon)
