"""The courses that are compared for one character, each with its forecast."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaigns.sheets.prognosis.forecaster import Forecaster, Shallow
from rules.advice import BestCare
from rules.body import Body
from rules.common.supplies import Supplies
from rules.forecast.courses import bed_rest, kept_supplied, march
from rules.forecast.narrowing import around
from rules.forecast.odds import Fate, courses_of, fate_of
from rules.forecast.runs import Forecast
from rules.party import PartyState
from rules.quantities.durations import DAY
from rules.step import StepFields

REACH = 60 * DAY
EXACT_REACH = 365 * DAY
AS_IS, TREATED, RESTING, MARCHING = "as-is", "treated", "resting", "marching"
UNSUPPLIED = "unsupplied"


class Course(NamedTuple):
    key: str
    ahead: Forecast
    fate: Fate
    untroubled: bool  # fit now, and with nothing on its way
    shallow: list[Shallow]


def courses_for(
    forecaster: Forecaster, body: Body, care: BestCare, healer: str | None
) -> Iterator[Course]:
    """Any stock runs out some day, so that has a course to itself, or it would end them all."""
    known = forecaster.known
    alone = around(known, body.id)
    supplied = kept_supplied(alone)
    as_is = _course(forecaster, AS_IS, supplied, body)
    yield as_is
    if as_is.untroubled:
        return
    if care.steps:
        tended = kept_supplied(around(known, body.id, helper=healer)) if healer else supplied
        yield _course(forecaster, TREATED, tended, body, care.rehearsed or care.steps, healer)
    rest = list(bed_rest(known, body))
    yield (
        _course(forecaster, RESTING, supplied, body, rest) if rest else as_is._replace(key=RESTING)
    )
    if marching := list(march(known, body)):
        yield _course(forecaster, MARCHING, supplied, body, marching)
    stocks = Supplies.of(alone).stocks.values()
    if any(not stock.empty and stock.due <= _reach_of(as_is, known.now) for stock in stocks):
        unsupplied = _course(forecaster, UNSUPPLIED, alone, body)
        if unsupplied.fate != as_is.fate:
            yield unsupplied


def _reach_of(course: Course, now: int) -> int:
    """How far a like course would get. A stock that outlasts that is not worth a forecast."""
    cut_short = course.ahead.horizon < now + REACH
    return course.ahead.horizon if cut_short else now + EXACT_REACH


def _course(
    forecaster: Forecaster,
    key: str,
    start: PartyState,
    body: Body,
    steps: Sequence[StepFields] = (),
    healer: str | None = None,
) -> Course:
    """Forecast one course.

    An exact forecast is cheap, so one that has come to no end yet looks further.
    """
    for reach in (REACH, EXACT_REACH):
        ahead, shallow = forecaster.course((key, healer or ""), body.id, start, steps, reach)
        fate, last = fate_of(ahead, body.id), courses_of(ahead, body.id)[0][-1][1]
        if not ahead.exact or ahead.horizon < start.now + reach or last.fit or fate.dead:
            break
    healths = (health for course in courses_of(ahead, body.id) for _, health in course)
    return Course(key, ahead, fate, all(health.fit for health in healths), shallow)
