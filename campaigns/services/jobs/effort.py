"""Measuring work as it is done: a request may do only a little, and a job reports how far it is.

The unit is the simulation's, about 20 microseconds.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# About half a second.
IMMEDIATE = 25_000


class TooLong(BaseException):
    """Stops work that has to be begun again as a job.

    Like a cancellation, it is no `Exception`, so that nothing on its way takes it for a fault.
    """


class Meter:
    """Told of the work that is done. This one, for commands, sets no limit and tells nobody."""

    def expect(self, work: int) -> None:
        """At least this much is about to be done."""

    def spend(self, work: int, done: float | None) -> None:
        """This much has been done, which completes the share `done` of the present stage."""

    def applied(self) -> None:
        """The open transaction makes the change that was asked for."""


class Limit(Meter):
    """Allows what can be done while someone waits."""

    def __init__(self) -> None:
        self._left: float = IMMEDIATE

    def expect(self, work: int) -> None:
        if work > self._left:
            raise TooLong

    def spend(self, work: int, done: float | None) -> None:
        self.expect(work)
        self._left -= work

    def applied(self) -> None:
        self._left = float("inf")  # to begin again would make the change twice


_UNMETERED = Meter()
_meter = ContextVar("meter", default=_UNMETERED)


@contextmanager
def measured_by(meter: Meter) -> Iterator[None]:
    token = _meter.set(meter)
    try:
        yield
    finally:
        _meter.reset(token)


def expect(work: int) -> None:
    _meter.get().expect(work)


def spend(work: int, done: float | None = None) -> None:
    _meter.get().spend(work, done)


def applied() -> None:
    _meter.get().applied()


def counted(rows: Iterable[T], total: int, work_each: int) -> Iterator[T]:
    """Go through `total` rows as one stage of the work."""
    expect(total * work_each)
    for number, row in enumerate(rows, 1):
        yield row
        spend(work_each, number / max(total, number))
