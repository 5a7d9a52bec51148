"""Letting pages and clocks go before background work that shares their process.

Python runs one thread at a time and has no priorities, so background work has to step aside.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, get_ident, local

from django.db import connection

# It rests at most this many times as long as it has worked, so a busy site cannot starve it.
REST_PER_WORK = 4
LONGEST_REST_SECONDS = 1.0

_changed = Condition()
_urgent_threads: set[int] = set()
_this_thread = local()


@contextmanager
def urgent(is_urgent: bool = True) -> Iterator[None]:
    """Mark this thread's work as one that background work gives way to, or for a while as not."""
    before = get_ident() in _urgent_threads
    _mark(is_urgent)
    try:
        yield
    finally:
        _mark(before)


def give_way() -> None:
    """Rest while urgent work is under way. Background work calls it every few milliseconds."""
    worked = time.thread_time() - getattr(_this_thread, "rested_at", 0)
    _this_thread.rested_at = time.thread_time()
    # Inside a transaction it may hold the very lock that the urgent work is waiting for.
    if _urgent_threads and get_ident() not in _urgent_threads and not connection.in_atomic_block:
        longest = min(worked * REST_PER_WORK, LONGEST_REST_SECONDS)
        with _changed:
            _changed.wait_for(lambda: not _urgent_threads, longest)


def _mark(is_urgent: bool) -> None:
    with _changed:
        (_urgent_threads.add if is_urgent else _urgent_threads.discard)(get_ident())
        _changed.notify_all()
