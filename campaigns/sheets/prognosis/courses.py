"""The courses that are compared for one character, each with its forecast."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.advice import BestCare
from rules.body import Body
from rules.common.supplies import Supplies
from rules.durations import DAY
from rules.forecast.courses import bed_rest, following, kept_supplied, march
from rules.forecast.narrowing import around
from rules.forecast.odds import Fate, courses_of, fate_of
from rules.forecast.runs import Forecast, forecast
from rules.party import PartyState
from rules.step import StepFields

REACH = 60 * DAY
EXACT_REACH = 365 * DAY
BUDGET = 5000  # for each course
AS_IS, TREATED, RESTING, MARCHING = "as-is", "treated", "resting", "marching"
UNSUPPLIED = "unsupplied"


class Course(NamedTuple):
    key: str
    ahead: Forecast
    fate: Fate
    untroubled: bool  # fit now, and with nothing on its way


def courses_for(
    known: PartyState, body: Body, care: BestCare, healer: str | None
) -> Iterator[Course]:
    """Any stock runs out some day, so that has a course to itself, or it would end them all."""
    alone = around(known, body.id)
    supplied = kept_supplied(alone)
    as_is = _course(AS_IS, supplied, body)
    yield as_is
    if as_is.untroubled:
        return
    if care.steps:
        tended = kept_supplied(around(known, body.id, healer)) if healer else supplied
        yield _course(TREATED, tended, body, care.rehearsed or care.steps)
    rest = list(bed_rest(known, body))
    yield _course(RESTING, supplied, body, rest) if rest else as_is._replace(key=RESTING)
    if marching := list(march(known, body)):
        yield _course(MARCHING, supplied, body, marching)
    if Supplies.of(supplied) != Supplies.of(alone):
        unsupplied = _course(UNSUPPLIED, alone, body)
        if unsupplied.fate != as_is.fate:
            yield unsupplied


def _course(
    key: str, party_state: PartyState, body: Body, steps: Sequence[StepFields] = ()
) -> Course:
    """Forecast one course.

    An exact forecast is cheap, so one that has come to no end yet looks further.
    """
    start = following(party_state, steps)
    for reach in (REACH, EXACT_REACH):
        ahead = forecast(start, [body.id], start.now + reach, BUDGET)
        fate, last = fate_of(ahead, body.id), ahead.runs[0].courses[body.id][-1][1]
        if not ahead.exact or ahead.horizon < start.now + reach or last.fit or fate.dead:
            break
    healths = (health for course in courses_of(ahead, body.id) for _, health in course)
    return Course(key, ahead, fate, all(health.fit for health in healths))
