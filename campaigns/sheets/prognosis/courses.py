"""The courses that are compared for one character, each with its forecast."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.action import Action
from rules.body import Body
from rules.durations import DAY
from rules.forecast import plans
from rules.forecast.narrowing import around
from rules.forecast.odds import Fate, courses_of, fate_of
from rules.forecast.runs import Forecast, forecast
from rules.pain.treatment import Treat
from rules.world import World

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


def courses_for(known: World, body: Body, treat: Treat | None) -> Iterator[Course]:
    """Any stock runs out some day, so that has a course to itself, or it would end them all."""
    alone = around(known, body.id)
    supplied = plans.kept_supplied(alone)
    as_is = _course(AS_IS, supplied, body)
    yield as_is
    if as_is.untroubled:
        return
    if care := list(plans.treatment(body, treat)):
        tended = plans.kept_supplied(around(known, body.id, treat.healer)) if treat else supplied
        yield _course(TREATED, tended, body, care)
    rest = list(plans.bed_rest(known, body))
    yield _course(RESTING, supplied, body, rest) if rest else as_is._replace(key=RESTING)
    if march := list(plans.march(known, body)):
        yield _course(MARCHING, supplied, body, march)
    if supplied.supplies != alone.supplies:
        unsupplied = _course(UNSUPPLIED, alone, body)
        if unsupplied.fate != as_is.fate:
            yield unsupplied


def _course(key: str, world: World, body: Body, steps: Sequence[Action] = ()) -> Course:
    """An exact forecast is cheap, so one that has come to no end yet looks further."""
    start = plans.following(world, steps)
    for reach in (REACH, EXACT_REACH):
        ahead = forecast(start, [body.id], start.now + reach, BUDGET)
        fate, last = fate_of(ahead, body.id), ahead.runs[0].courses[body.id][-1][1]
        if not ahead.exact or ahead.horizon < start.now + reach or last.fit or fate.dead:
            break
    healths = (health for course in courses_of(ahead, body.id) for _, health in course)
    return Course(key, ahead, fate, all(health.fit for health in healths))
