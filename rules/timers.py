from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Protocol

from msgspec import Struct

from rules.quantities.durations import DAY

END_OF_TIME = 1000 * 365 * DAY
NEVER = 2**53
EMPTY = Fraction(0)

# Making or comparing fractions is slow, so the same whole interval is always the same object.
_whole = lru_cache(maxsize=1024)(Fraction)


class Timed(Protocol):
    @property
    def due(self) -> int: ...


def earliest(things: Iterable[Timed]) -> int:
    """When the first of them is due. For a handful, this takes half as long as `min`."""
    first = NEVER
    for each in things:
        if (due := each.due) < first:
            first = due
    return first


class Timer(Struct, gc=False):
    """Fills from 0 to 1 over its interval, and is due at the first whole second it is full.

    It changes only when it is told to, never as time passes. That is why a span has the same
    outcome however it is cut into steps.
    """

    interval: Fraction | None = None  # None while held
    since: int = 0
    filled: Fraction = EMPTY  # as it stood at `since`
    due: int = NEVER

    def fraction(self, now: int) -> Fraction:
        if self.interval is None or now == self.since:
            return self.filled
        return self.filled + (now - self.since) / self.interval

    def pace(self, now: int, interval: Fraction | int | None) -> None:
        """Go on at this interval, or hold at None, keeping the fraction."""
        interval = _whole(interval) if isinstance(interval, int) else interval
        if interval is self.interval or interval == self.interval:
            self.interval = interval
        else:
            self.restart(now, interval, self.fraction(now))

    def restart(self, now: int, interval: Fraction | int | None, filled: Fraction = EMPTY) -> None:
        self.interval = _whole(interval) if isinstance(interval, int) else interval
        self.since, self.filled = now, filled
        if interval is None:
            self.due = NEVER
        elif filled is EMPTY:
            self.due = now + ceil(interval)
        else:
            self.due = now + max(0, ceil((1 - filled) * interval))

    def repeat(self, now: int) -> None:
        if self.filled is EMPTY and self.interval is not None:  # it takes as long as last time
            self.since, self.due = now, now + self.due - self.since
        else:
            self.restart(now, self.interval)

    def stop(self) -> None:
        self.interval, self.since, self.filled, self.due = None, 0, EMPTY, NEVER

    def run_while(self, wanted: bool, now: int, interval: Fraction | int | None) -> None:
        """Run only while there is something to do, and from 0 each time there is again."""
        if wanted:
            self.pace(now, interval)
        else:
            self.stop()

    def firing(self, count: int) -> int:
        """Work out when it will have fired `count` times, if nothing changes."""
        if self.interval is None:
            return NEVER
        return self.due + (count - 1) * ceil(self.interval)
