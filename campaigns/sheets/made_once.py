"""Making something dear once, for every viewer and process that wants the same.

A key holds the latest answer to one question, so a new state replaces the old and none pile up.
"""

import time
from collections.abc import Callable
from typing import TypeVar

from django.core.cache import cache

KEPT_SECONDS = 6 * 3600
# Making anything takes far less. Whoever has waited this long for another's makes their own.
PATIENCE_SECONDS = 2

T = TypeVar("T")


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
            break
        time.sleep(0.02)
    return kept
