"""The real week: when in it a clock runs, and how people name its days."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from datetime import time
from functools import lru_cache
from itertools import accumulate, pairwise

from campaigns.timekeeping.zones import MICROS
from rules.quantities.durations import DAY, HOUR, MINUTE, WEEK

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_DAY_SETS = {(0, 1, 2, 3, 4, 5, 6): "every day", (0, 1, 2, 3, 4): "weekdays", (5, 6): "weekends"}
_A_MONDAY = 4 * DAY * MICROS  # 5 January 1970


def since_midnight(at: time) -> int:
    return at.hour * HOUR + at.minute * MINUTE + at.second


def say_weekdays(days: Collection[int]) -> str:
    ordered = tuple(sorted(days))
    *others, last = (f"{WEEKDAYS[day]}s" for day in ordered)
    return _DAY_SETS.get(ordered) or (f"{', '.join(others)} and {last}" if others else last)


class RunningWeek:
    """The hours of a week that are not quiet. Times are microseconds on the local clock."""

    def __init__(self, hours: tuple[time, time] | None, days: frozenset[int]) -> None:
        start, end = map(since_midnight, hours) if hours else (0, 0)
        cuts = sorted({day * DAY + at for day in range(7) for at in (0, start, end)} | {WEEK})
        self._cuts = [cut * MICROS for cut in cuts]
        self._runs = [
            cut // DAY not in days and (cut - start) % DAY >= (end - start) % DAY
            for cut in cuts[:-1]
        ]
        pieces = zip(pairwise(self._cuts), self._runs, strict=True)
        self._totals = [0, *accumulate((b - a) * runs for (a, b), runs in pieces)]

    def runs_at(self, local: int) -> bool:
        return self._runs[self._locate(local)[1]]

    def next_cut(self, local: int) -> int:
        """The next time at which the clock might stop or start."""
        _, piece, into = self._locate(local)
        return local - into + self._cuts[piece + 1] - self._cuts[piece]

    def run_by(self, local: int) -> int:
        """How long a clock started in 1970 has run by this time."""
        weeks, piece, into = self._locate(local)
        return weeks * self._totals[-1] + self._totals[piece] + into * self._runs[piece]

    def when_run(self, total: int) -> int:
        """The earliest time at which `run_by` gives this total."""
        weeks, rest = divmod(total - 1, self._totals[-1])
        piece = bisect_left(self._totals, rest + 1) - 1
        return (
            _A_MONDAY + weeks * WEEK * MICROS + self._cuts[piece] + rest + 1 - self._totals[piece]
        )

    def _locate(self, local: int) -> tuple[int, int, int]:
        weeks, rest = divmod(local - _A_MONDAY, WEEK * MICROS)
        piece = bisect_right(self._cuts, rest) - 1
        return weeks, piece, rest - self._cuts[piece]


running_week = lru_cache(maxsize=1024)(RunningWeek)
