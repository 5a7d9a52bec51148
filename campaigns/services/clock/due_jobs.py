"""The sweep's work besides settling: looking ahead, gathering, long jobs, and sending."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.utils import timezone

from campaigns.models import Campaign, Dispatch
from campaigns.services.clock.sweeping import CLAIM_SECONDS, due_campaigns
from campaigns.services.jobs import queueing, working

# Early warnings are looked for in one batch at a time, of at most this many.
MOST_EARLY_WARNINGS = 100
MOST_DISPATCHES = 200
MOST_JOBS = 50
ROUND = "round"


def anything_due() -> bool:
    """All that an idle sweep asks of the database."""
    first, *others = (
        due.values_list(Value(1))
        for due in (
            due_campaigns(),
            _early_warnings(),
            _dispatches(),
            queueing.unfinished(),
        )
    )
    return first.union(*others, all=True).exists()


def claim_early_warnings() -> list[str]:
    due = (
        _early_warnings()
        .order_by("early_warning_at")
        .values_list("pk", flat=True)[:MOST_EARLY_WARNINGS]
    )
    return [pk for pk in due if _claim(pk)]


def claim_jobs() -> list[str]:
    due = queueing.next_in_line().order_by("made_at").values_list("pk", flat=True)[:MOST_JOBS]
    return [pk for pk in due if working.percent_done(pk) is None and _claim(pk)]


def claim_round() -> bool:
    """Claim the round of gathering, unless one is still under way."""
    return _claim(ROUND)


def claim_posts() -> list[int]:
    return _claim_oldest(_dispatches().filter(member=None))


def claim_emails() -> list[int]:
    return _claim_oldest(_dispatches().exclude(member=None))


@contextmanager
def releasing(*pks: str | int) -> Iterator[None]:
    try:
        yield
    finally:
        cache.delete_many([f"due-job:{pk}" for pk in pks])


def _claim_oldest(dispatches: QuerySet[Dispatch]) -> list[int]:
    due = dispatches.order_by("due_at").values_list("pk", flat=True)[:MOST_DISPATCHES]
    return [pk for pk in due if _claim(pk)]


def _claim(pk: str | int) -> bool:
    return cache.add(f"due-job:{pk}", True, CLAIM_SECONDS)


def _early_warnings() -> QuerySet[Campaign]:
    now = timezone.now()
    return Campaign.objects.filter(early_warning_at__lte=now).exclude(due_at__lte=now)


def _dispatches() -> QuerySet[Dispatch]:
    """Find the messages that are next to be sent.

    Each receiver's oldest: a correction never overtakes, and a slow one holds one thread.
    """
    earlier = Dispatch.objects.filter(campaign=OuterRef("campaign"), pk__lt=OuterRef("pk"))
    first_email = Q(member__isnull=False) & ~Exists(earlier.filter(member=OuterRef("member")))
    first_post = Q(member=None) & ~Exists(earlier.filter(member=None, channel=OuterRef("channel")))
    return Dispatch.objects.filter(first_email | first_post, due_at__lte=timezone.now())
