"""Which charts a character gets, and how much time they span."""

from collections.abc import Iterator
from operator import attrgetter

from campaigns.models import Campaign
from campaigns.sheets.characters.scores import pool_labels
from campaigns.sheets.prognosis.courses import REACH, Course
from campaigns.sheets.prognosis.geometry import Axis, Chart, Gauge, chart_of
from rules.body import FULL_BURDEN, Body
from rules.forecast.odds import DEAD, band_of
from rules.forecast.runs import Health
from rules.quantities.durations import DAY, MINUTE

_QUIET_REACH = 3 * DAY


def charts_for(campaign: Campaign, body: Body, now: int, courses: list[Course]) -> Iterator[Chart]:
    """Points where the ruleset has them, and the penalty; but none that would be a flat zero."""
    trail = [reading for reading in body.trail if reading[0] >= now - REACH]
    axis = _axis(body.id, trail[0][0] if trail else now, now, courses)
    gauges = [("burden", "Penalty", FULL_BURDEN, [(at, burden) for at, burden, _ in trail])]
    if pool := body.pool:
        name, size = pool
        lost = [(at, missing) for at, _, missing in trail]
        gauges.insert(0, ("missing", pool_labels(campaign)[name], size, lost))
    in_pain = _feels_pain(body, courses[0])
    for measure, title, down_at, past in gauges:
        bands = {
            each.key: (band_of(each.ahead, body.id, attrgetter(measure)), each.ahead.horizon)
            for each in courses
        }
        levels = [level for band, _ in bands.values() for _, spread in band for level in spread]
        worst = max([*(level for _, level in past), *(each for each in levels if each != DEAD)])
        if worst and (measure == "missing" or not pool or in_pain):
            gauge = Gauge(title, down_at, worst, drains=measure == "missing")
            yield chart_of(axis, gauge, past if axis.start < now else [], bands)


def _axis(who: str, start: int, now: int, courses: list[Course]) -> Axis:
    last = max(_settled_by(course, who, now) for course in courses)
    end = now + max(MINUTE, (last - now) * 5 // 4)
    runs = (run.courses[who] for course in courses for run in course.ahead.runs)
    return Axis(start, now, min((run[1][0] for run in runs if run[1:]), default=end), end)


def _settled_by(course: Course, who: str, now: int) -> int:
    """Find when there is no more to tell, short of the same day over again."""
    ends = [odds for odds in (course.fate.fit, course.fate.dead) if odds]
    if sum(odds.chance for odds in ends) >= 0.9:
        return max(odds.when.high for odds in ends)
    changes = [_last_news(run.courses[who]) for run in course.ahead.runs]
    unsettled = [at for at, health in changes if not health.fit and at > now]
    return min(course.ahead.horizon, max(unsettled, default=now + _QUIET_REACH))


def _last_news(changes: list[tuple[int, Health]]) -> tuple[int, Health]:
    """The last change that does not merely repeat the day before."""
    seen = set(changes)
    return next((at, health) for at, health in changes[::-1] if (at - DAY, health) not in seen)


def _feels_pain(body: Body, as_is: Course) -> bool:
    """Beside a chart of points, a day's fatigue is not worth a second one."""
    ahead = (health.burden for _, health in as_is.ahead.runs[0].courses[body.id])
    return body.ails or body.vitals.brewing or max(ahead) > 1
