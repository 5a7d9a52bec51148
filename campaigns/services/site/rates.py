"""Limits on how often something may be asked for."""

import time

from django.core.cache import cache

from campaigns.services.errors import Refusal

# For one user, and each far beyond a person's pace.
PER_MINUTE = {
    "posts": 1200,
    "forecasts": 600,
    "copies": 60,  # of a whole campaign or journal, in or out
}


class TooOften(Refusal):
    def __init__(self, wait: int) -> None:
        super().__init__(f"That is too many requests. Try again in {wait} s.")
        self.wait = wait


def count_for_user(user_id: object, sort: str) -> None:
    count_request(f"{sort}:{user_id}", PER_MINUTE[sort])


def count_request(asker: str, most_per_minute: int) -> None:
    """One counter for each minute of the wall clock: as cheap at 3,000 a minute as at 3."""
    minute, second = divmod(int(time.time()), 60)
    key = f"rate:{asker}:{minute}"
    try:
        count = cache.incr(key)
    except ValueError:  # the minute's first, or the first since the cache was emptied
        count = 1
        cache.add(key, count, timeout=120)
    if count > most_per_minute:
        raise TooOften(60 - second)
