"""Forecasts as the cache keeps them, for every viewer and process to share.

A key holds the latest answer to one question, so a new state replaces the old and none pile up.
"""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from django.core.cache import cache

from rules.forecast.perils import Foresight
from rules.forecast.runs import Forecast

KEPT_SECONDS = 6 * 3600
# A quick forecast takes far less. Whoever has waited this long for another's makes their own.
PATIENCE_SECONDS = 2

T = TypeVar("T")


class KeptForesight(NamedTuple):
    future: str  # the stamp of the state that it was made for
    made_at: int  # game seconds, like `until`
    until: int
    ahead: Foresight


class KeptForecast(NamedTuple):
    future: str
    made_at: int
    until: int
    ahead: Forecast
    # What a worker needs to deepen it. `start` is a stored state, and empty once it is deep.
    start: str
    watched: list[str]
    work_per_run: int

    @property
    def edition(self) -> str:
        """What tells it from any other that its key has held, however deep it is."""
        return f"{self.future}:{self.made_at}:{self.until}"


def made_once(key: str, serves: Callable[[T], bool], make: Callable[[], T]) -> T:
    """Give what is kept under a key if it serves, or else make and keep it.

    After a change all viewers ask at once, so the first makes it and the rest wait for that.
    """
    deadline, making = time.monotonic() + PATIENCE_SECONDS, f"{key}:making"
    kept: T | None
    while (kept := cache.get(key)) is None or not serves(kept):
        if cache.add(making, True, PATIENCE_SECONDS) or time.monotonic() > deadline:
            try:
                kept = make()
                cache.set(key, kept, KEPT_SECONDS)
            finally:
                cache.delete(making)
            cache.delete(wanted_key(key))
            break
        time.sleep(0.02)
    return kept


def wanted_key(key: str) -> str:
    """Name the entry that holds the edition whose deepening someone is waiting for."""
    return f"{key}:wanted"
