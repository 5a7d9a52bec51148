"""Finding the campaigns that are due, and seeing that each is in one worker's hands."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.cache import cache
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign

# However large the backlog, only this many of the longest overdue are queued at once.
MAX_CLAIMED = 1000
# A claim lapses by itself, so the campaigns of a killed worker are picked up again.
CLAIM_SECONDS = 20
PUT_OFF = timedelta(minutes=1)
# Sweeps come every second, so a clock that is later than this is waiting for the worker.
LATE = timedelta(seconds=2)
# A writer that waits for SQLite tries again at least every tenth of a second.
LONGEST_REST_SECONDS = 0.11


def claim_due() -> list[str]:
    """The due campaigns that no worker has yet.

    Claims only spare work: losing one, or making it twice, is safe, because settling locks.
    """
    due = list(due_campaigns().order_by("due_at").values_list("id", flat=True)[:MAX_CLAIMED])
    claimed = cache.get_many(map(_claim_key, due)) if due else {}
    unclaimed = [campaign_id for campaign_id in due if _claim_key(campaign_id) not in claimed]
    _claim(unclaimed)
    return unclaimed


def release_settled(campaign_ids: list[str]) -> list[str]:
    """Give up the claims on those that are done. Renew and return the rest."""
    unfinished = list(due_campaigns().filter(id__in=campaign_ids).values_list("id", flat=True))
    cache.delete_many([_claim_key(done) for done in set(campaign_ids) - set(unfinished)])
    _claim(unfinished)
    return unfinished


def put_off(campaign_id: str) -> None:
    due_campaigns().filter(id=campaign_id).update(due_at=timezone.now() + PUT_OFF)


@contextmanager
def giving_way() -> Iterator[None]:
    """Rest after a write. SQLite's writers do not queue, so one that never rests shuts all out."""
    started = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        time.sleep(min((time.monotonic() - started) / 2, LONGEST_REST_SECONDS))


def due_campaigns() -> QuerySet[Campaign]:
    return Campaign.objects.filter(due_at__lte=timezone.now())


def clocks_are_late() -> bool:
    return Campaign.objects.filter(due_at__lte=timezone.now() - LATE).exists()


def _claim(campaign_ids: list[str]) -> None:
    cache.set_many(dict.fromkeys(map(_claim_key, campaign_ids), True), CLAIM_SECONDS)


def _claim_key(campaign_id: str) -> str:
    return f"claim:{campaign_id}"
