"""The few threads of a web process that may be busy for long. The others stay free for pages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore
from typing import TypeVar

from campaigns.services.errors import CatchingUp
from campaigns.services.jobs import effort
from campaigns.services.site import priority

T = TypeVar("T")

SPARE_THREADS = 2
BUSY = "Other long work is under way. Try again in a moment."

_free = BoundedSemaphore(SPARE_THREADS)


class _GivingWay(effort.Meter):
    def spend(self, work: int, done: float | None) -> None:
        priority.give_way()


@contextmanager
def spare_thread() -> Iterator[None]:
    """Count this thread among them, behind pages in priority. It refuses if all are taken."""
    if not _free.acquire(blocking=False):
        raise CatchingUp(BUSY)
    try:
        with priority.urgent(False), effort.measured_by(_GivingWay()):
            yield
    finally:
        _free.release()


def spare_if_long(work: Callable[[], T]) -> T:
    """Do work that cannot become a job. If it proves long, begin it again as a spare thread."""
    try:
        with effort.measured_by(effort.Limit()):
            return work()
    except effort.TooLong:
        with spare_thread():
            return work()
