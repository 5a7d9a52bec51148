"""What the runs of a forecast come to."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from rules.body import Body
from rules.common.marks import Marks
from rules.forecast.runs import Forecast, Health
from rules.parts import State
from rules.stops import Peril, Stop

Course = list[tuple[int, Health]]
DEAD = 10**9  # worse than any level


class Spread(NamedTuple):
    """The middle value, and the two between which eight runs in ten fall."""

    low: int
    middle: int
    high: int


class Odds(NamedTuple):
    chance: float
    when: Spread  # among the runs in which it happens


class Fate(NamedTuple):
    """The odds of each turn that a character's health can take.

    Each is None if it comes about in no run, or is so already.
    """

    fit: Odds | None
    infected: Odds | None
    down: Odds | None
    up: Odds | None
    dead: Odds | None
    unfit: Odds | None  # for one who is fit now
    caught: tuple[tuple[str, Odds], ...]  # each disease that they do not have yet, by its cause

    @property
    def unfit_by_chance(self) -> Odds | None:
        """The odds of becoming unfit, if they stay fit in some runs."""
        return self.unfit if self.unfit and self.unfit.chance < 1 else None


class Lasting(NamedTuple):
    """The new permanent penalty of one who lives."""

    odds: Odds
    penalty: int
    can_be_spared: bool


def spread_of(values: Iterable[int]) -> Spread:
    ranked = sorted(values)
    tenth = len(ranked) // 10
    return Spread(ranked[tenth], ranked[len(ranked) // 2], ranked[-1 - tenth])


def odds_of(moments: Iterable[int | None], forecast: Forecast) -> Odds | None:
    """Work out how likely something is and when it comes, from one second or none for each run."""
    times = [at for at in moments if at is not None and at <= forecast.horizon]
    return Odds(len(times) / len(forecast.runs), spread_of(times)) if times else None


def courses_of(forecast: Forecast, who: str) -> list[Course]:
    horizon = forecast.horizon
    return [[each for each in run.courses[who] if each[0] <= horizon] for run in forecast.runs]


def fate_of(forecast: Forecast, who: str) -> Fate:
    courses = courses_of(forecast, who)

    def first(test: Callable[[Health], bool]) -> Odds | None:
        return odds_of([next(iter(_onsets(each, test)), None) for each in courses], forecast)

    # A recovery counts only if it lasts.
    recoveries = [_onsets(each, lambda health: health.fit) for each in courses if each[-1][1].fit]
    began_down = courses[0][0][1].state is State.DOWN
    unfit = first(lambda health: not health.fit) if courses[0][0][1].fit else None
    may_stay_fit = unfit and unfit.chance < 1
    diseases = {cause for course in courses for _, health in course for cause in health.diseases}
    caught = {cause: first(partial(_has, cause)) for cause in sorted(diseases)}
    return Fate(
        fit=None if may_stay_fit else odds_of([each[-1] for each in recoveries if each], forecast),
        infected=first(lambda health: health.infected),
        down=first(lambda health: health.state is State.DOWN),
        up=first(lambda health: health.state is State.UP) if began_down else None,
        dead=first(lambda health: health.state is State.DEAD),
        unfit=unfit,
        caught=tuple((cause, odds) for cause, odds in caught.items() if odds),
    )


def lasting_of(forecast: Forecast, body: Body) -> Lasting | None:
    marked = Marks.of(body).penalty
    survivals = [c for c in courses_of(forecast, body.id) if c[-1][1].state is not State.DEAD]
    crippled = [course for course in survivals if course[-1][1].lasting > marked]
    sealed = [next(at for at, health in course if health.lasting > marked) for course in crippled]
    odds = odds_of(sealed, forecast)
    if odds is None:
        return None
    total = spread_of(course[-1][1].lasting for course in crippled).middle
    return Lasting(odds, total - marked, can_be_spared=total > crippled[0][0][1].lasting)


def _has(disease: str, health: Health) -> bool:
    return disease in health.diseases


def _onsets(course: Course, test: Callable[[Health], bool]) -> list[int]:
    steps = pairwise(course)
    return [at for (_, before), (at, after) in steps if test(after) and not test(before)]


def band_of(
    forecast: Forecast, who: str, level: Callable[[Health], int]
) -> list[tuple[int, Spread]]:
    """How the level is spread over the runs, at each second at which that changes."""
    changes = [
        (at, number, DEAD if health.state is State.DEAD else level(health))
        for number, course in enumerate(courses_of(forecast, who))
        for at, health in course
    ]
    levels = [0] * len(forecast.runs)
    band: list[tuple[int, Spread]] = []
    for at, together in groupby(sorted(changes, key=itemgetter(0)), itemgetter(0)):
        for _, number, value in together:
            levels[number] = value
        spread = spread_of(levels)
        if not band or spread != band[-1][1]:
            band.append((at, spread))
    return band


def whole_risk(forecast: Forecast, who: str, peril: Peril | None = None) -> Odds | None:
    """The odds that a character meets that peril, or any, whatever its cause."""
    theirs = (
        (stop.at for stop in run.stops if stop.who == who and peril in (None, stop.peril))
        for run in forecast.runs
    )
    return odds_of([next(moments, None) for moments in theirs], forecast)


def risks_of(forecast: Forecast) -> list[tuple[Stop, Odds]]:
    """List each peril that some run meets, with its odds, earliest first."""
    met: dict[tuple[str, ...], list[Stop]] = defaultdict(list)
    for run in forecast.runs:
        firsts = {(s.who, s.peril, s.what, s.cause): s for s in reversed(run.stops)}
        for sort, stop in firsts.items():
            met[sort].append(stop)
    risks = [(each[0], odds_of([stop.at for stop in each], forecast)) for each in met.values()]
    return sorted(((stop, odds) for stop, odds in risks if odds), key=lambda r: r[1].when.middle)
