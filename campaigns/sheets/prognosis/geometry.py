"""The geometry of a chart, in percent of its width and height."""

from collections.abc import Iterator, Sequence
from math import ceil, log1p

from msgspec import Struct

from rules.forecast.odds import DEAD, Spread
from rules.quantities.arithmetic import plain
from rules.quantities.durations import DAY, HOUR, MINUTE, WEEK, say_duration

PAST_WIDTH = 22
_TICK_GAP = 15
_TICKS = (MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, 3 * DAY, WEEK, 2 * WEEK)
_LONG_TICKS = (30 * DAY, 60 * DAY, 180 * DAY)
_MOST_STRETCH = 1000
_NARROWEST_DIP = 1.5

Band = list[tuple[int, Spread]]
Steps = Sequence[tuple[int, int]]


class ChartLine(Struct):
    course: str
    middle: str
    band: str
    death: tuple[float, float] | None


class Chart(Struct):
    title: str
    now: float
    past: str
    lines: list[ChartLine]
    rows: list[tuple[float, str]]
    ticks: list[tuple[float, str]]
    down: float


class Axis:
    """Time slows toward the present, so that an hour's bleeding shows beside a month's healing."""

    def __init__(self, start: int, now: int, first_change: int, end: int) -> None:
        self.start, self.now, self.end = start, now, end
        self._origin = PAST_WIDTH if start < now else 0
        self._unit = max(first_change - now, (end - now) / _MOST_STRETCH)

    def x(self, second: int) -> float:
        if second < self.now:
            width, reach = -self._origin, self.now - self.start
        else:
            width, reach = 100 - self._origin, self.end - self.now
        share = log1p(abs(second - self.now) / self._unit) / log1p(reach / self._unit)
        return round(self._origin + width * share, 1)

    def ticks(self) -> Iterator[tuple[float, str]]:
        if self._origin:
            yield 0, f"{say_duration(self.now - self.start, 1)} ago"
        last: float = self._origin
        yield last, "now"
        for wait in (*_TICKS, *_LONG_TICKS):
            x = self.x(self.now + wait)
            if last + _TICK_GAP <= x <= 98:
                last = x
                yield x, say_duration(wait)


class Gauge:
    """Levels count what is lost. A pool of points is drawn draining, and a penalty rising."""

    def __init__(self, title: str, down_at: int, worst: int, *, drains: bool) -> None:
        self.title, self.down_at, self._drains = title, down_at, drains
        self._edge = max(down_at, worst) * 1.15

    def y(self, level: int) -> float:
        share = min(level / self._edge, 1)
        return round(100 * (share if self._drains else 1 - share), 1)

    def rows(self) -> Iterator[tuple[float, str]]:
        step = ceil(self.down_at / (2 if self._drains else 3)) * ceil(self._edge / self.down_at / 2)
        levels = {0, *range(self.down_at, int(self._edge), step)}
        for level in sorted(levels | set(range(self.down_at, step // 2, -step))):
            yield self.y(level), plain(self.down_at * self._drains - level)


def chart_of(axis: Axis, gauge: Gauge, past: Steps, courses: dict[str, tuple[Band, int]]) -> Chart:
    """Lay out a chart. Each course is its band, and the second up to which that is known."""
    return Chart(
        title=gauge.title,
        now=axis.x(axis.now),
        past=_path(_corners(axis, gauge, past, axis.now)),
        lines=[
            _line(axis, gauge, key, band, max(axis.now, min(end, axis.end)))
            for key, (band, end) in courses.items()
        ],
        rows=list(gauge.rows()),
        ticks=list(axis.ticks()),
        down=gauge.y(gauge.down_at),
    )


def _line(axis: Axis, gauge: Gauge, course: str, band: Band, end: int) -> ChartLine:
    band = _from_now(axis, [each for each in band if each[0] <= end])
    died = next((at for at, spread in band if spread.middle == DEAD), None)
    living = [(at, spread.middle) for at, spread in band if spread.middle != DEAD]
    middle = _corners(axis, gauge, _smoothed(axis, living), end if died is None else died)
    outline = []
    if any(spread.low != spread.high for _, spread in band):
        low = _corners(axis, gauge, [(at, spread.low) for at, spread in band], end)
        high = _corners(axis, gauge, [(at, spread.high) for at, spread in band], end)
        outline = low + high[::-1]
    return ChartLine(course, _path(middle), _path(outline), None if died is None else middle[-1])


def _from_now(axis: Axis, band: Band) -> Band:
    """Cut off what is already past: a kept forecast may have been made a while ago."""
    present = [(axis.now, spread) for at, spread in band if at <= axis.now][-1:]
    return present + [each for each in band if each[0] > axis.now]


def _smoothed(axis: Axis, steps: Steps) -> Steps:
    """Far ahead, each night's rest is too narrow to draw, and together they blot the line."""
    dips = {
        at
        for (_, before), (at, level), (until, after) in zip(
            steps, steps[1:], steps[2:], strict=False
        )
        if level < min(before, after) and axis.x(until) - axis.x(at) < _NARROWEST_DIP
    }
    return [step for step in steps if step[0] not in dips]


def _corners(axis: Axis, gauge: Gauge, steps: Steps, end: int) -> list[tuple[float, float]]:
    untils = [*(at for at, _ in steps[1:]), end]
    return [
        (axis.x(second), gauge.y(level))
        for (at, level), until in zip(steps, untils, strict=False)
        for second in (at, until)
    ]


def _path(corners: list[tuple[float, float]]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in corners)
