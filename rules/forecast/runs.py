"""Playing the future over and over, within a budget."""

from collections.abc import Callable, Collection
from typing import NamedTuple, Self

from rules.body import Body
from rules.common.effects.contagion import Contagion
from rules.common.routine import Routine
from rules.common.supplies import Supplies
from rules.events import Event, Kind
from rules.forecast.dice import BATCH, FairDice, rehearse
from rules.forecast.perils import with_reasons
from rules.forecast.sameness import Snapshot
from rules.parts import State
from rules.party import PartyState
from rules.stops import Stop, is_omen, peril_finder
from rules.timers import NEVER

MOST_RUNS = 5 * BATCH
FEWEST_RUNS = 10
BUDGET = 15_000
# Runs that have rolled in this many seconds hardly ever meet again, and comparing them is dear.
MOST_TURNS = 40

_UNEVENTFUL = {Kind.SPARED, Kind.TREATMENT_BEGUN}  # these change nobody's health
_NO_DISEASES: frozenset[str] = frozenset()


class Effort(NamedTuple):
    """How much work a forecast may take. That cuts the runs first, and then how far each gets."""

    budget: int = BUDGET
    fewest_runs: int = FEWEST_RUNS
    work_per_run: int = 0  # by default, an even share of the budget
    hasty: bool = False  # if the first run falls short, the rest get a fifth of their share

    @classmethod
    def deep(cls, work_per_run: int) -> Self:
        """A whole batch of runs, and more if they come cheap."""
        return cls(max(BUDGET, work_per_run), BATCH, work_per_run)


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
    vitals = body.reckoned
    ailing = vitals.ails or vitals.brewing or vitals.missing or vitals.infected
    fit = not ailing and body.state is State.UP
    if fit and (shown := vitals.shown_burden) > 0:
        fit = bool(Routine.of(party).blocks) and shown <= vitals.tiredness
    cases = Contagion.of(body).cases
    diseases = frozenset([case.cause for case in cases]) if cases else _NO_DISEASES
    lasting = 0
    for part in vitals.active:
        lasting += part.lasting_penalty(party)
    return Health(
        vitals.burden, vitals.missing, body.state, fit, vitals.infected, lasting, diseases
    )


class RunRecord(NamedTuple):
    """What is kept of a run."""

    courses: dict[str, list[tuple[int, Health]]]
    stops: list[Stop]
    shortages: dict[str, int]
    first_roll: int
    work: int


class Run:
    """One way that things may go."""

    def __init__(self, party: PartyState, watched: Collection[str], number: int) -> None:
        self._dice = FairDice(number, party)
        self._sim = rehearse(party, self._dice)
        self._find = peril_finder(self._sim.party)
        self._rolls_seen = 0
        self._healths: dict[Health, Health] = {}  # one of each, so that a record pickles small
        self.turns = 0  # the seconds in which it has rolled
        self.last_turn: Snapshot | None = None  # how the party stood after the last die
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

    @property
    def record(self) -> RunRecord:
        return RunRecord(self.courses, self.stops, self.shortages, self.first_roll, self.work)

    def play(
        self,
        until: int,
        budget: int,
        endings: dict[Snapshot, "Run"] | None,
        pause: Callable[[], None] | None = None,
    ) -> None:
        """Play the run to its horizon, calling `pause` after each second in which things happen.

        Once the dice have led to where another run rolled its last, it ends as that one did.
        """
        sim = self._sim

        def enough(second: list[Event]) -> bool:
            if pause:
                pause()
            sim.events.clear()  # nothing reads them later
            return self._note(second) | self._meets(endings)

        if not self._meets(endings):
            sim.advance(until, budget, enough)
        if endings and self.last_turn and (twin := endings.get(self.last_turn)):
            self._end_like(twin)
            return
        self.reached = until if self._over else sim.now
        if endings is not None and self.last_turn:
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
        touched, grave = set(), False
        for event in second:
            if event.kind not in _UNEVENTFUL:
                touched.add(event.who)
                grave = grave or is_omen(event) or event.kind is Kind.SUPPLIES_OUT
        for who in touched:
            if (course := self.courses.get(who)) and who in party.bodies:  # a plan may retire them
                health = health_of(party.bodies[who], party)
                if health != course[-1][1]:
                    course.append((party.now, self._healths.setdefault(health, health)))
        if not grave:
            return False
        self.stops += with_reasons(self._find(second), second)
        for name, stock in Supplies.of(party).stocks.items():
            if stock.empty and stock.since == party.now:
                self.shortages.setdefault(name, party.now)
        return self._over

    def _meets(self, endings: dict[Snapshot, "Run"] | None) -> bool:
        if self._dice.rolled == self._rolls_seen:
            return False
        self._rolls_seen, party = self._dice.rolled, self._sim.party
        self.first_roll = min(self.first_roll, party.now)
        self.turns, self.last_turn = self.turns + 1, None
        if endings is None or self.turns > MOST_TURNS:
            return False
        self.last_turn = Snapshot.of(party)
        return self.last_turn in endings

    def _end_like(self, twin: "Run") -> None:
        now = self._sim.now
        self.reached = twin.reached
        self.stops += [stop for stop in twin.stops if stop.at > now]
        self.shortages |= {name: at for name, at in twin.shortages.items() if at > now}
        for who, course in self.courses.items():
            course += [change for change in twin.courses[who] if change[0] > now]


class Forecast(NamedTuple):
    runs: list[RunRecord]
    horizon: int  # the last game second that every run reached

    @property
    def exact(self) -> bool:
        return len(self.runs) == 1

    @property
    def first_roll(self) -> int:
        """Whatever comes before this second is certain."""
        return self.runs[0].first_roll

    def up_to(self, until: int) -> "Forecast":
        """The part of it that ends then, which is exact if no die has been rolled by that time."""
        runs = self.runs[:1] if until < self.first_roll else self.runs
        return Forecast(runs, min(self.horizon, until))

    def is_sound_to(self, until: int) -> bool:
        """Whether it gets that far, exactly or with a whole batch of runs."""
        part = self.up_to(until)
        return part.horizon == until and (part.exact or len(part.runs) >= BATCH)


def forecast(
    party: PartyState,
    watched: Collection[str],
    until: int,
    effort: Effort = Effort(),  # noqa: B008  (a tuple)
    pause: Callable[[], None] | None = None,
) -> Forecast:
    """Play the party's future as often as the effort allows. `pause` may rest, or raise."""
    budget, fewest = effort.budget, effort.fewest_runs
    share = effort.work_per_run or budget // fewest
    endings: dict[Snapshot, Run] | None = {}
    runs: list[RunRecord] = []
    spent, horizon = 0, until
    while len(runs) < fewest or (len(runs) < MOST_RUNS and spent < budget and horizon == until):
        run = Run(party, watched, len(runs))
        run.play(horizon, share, endings, pause)
        if run.certain and not runs:
            run.play_on_while_certain(until, budget)
            return Forecast([run.record], run.reached)
        if not runs and run.reached < until and effort.hasty:
            share //= 5
        if not runs and run.turns > MOST_TURNS:
            endings = None
        runs.append(run.record)
        spent, horizon = spent + run.work + len(party.bodies), min(horizon, run.reached)
    in_whole_batches = len(runs) - len(runs) % BATCH  # only over those do the dice fall evenly
    return Forecast(runs[:in_whole_batches] or runs, horizon)
