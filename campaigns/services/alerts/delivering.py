"""A dispatch's way out of the outbox. A crash in mid-send repeats a message, and loses none."""

import logging
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from campaigns.models import Dispatch

logger = logging.getLogger(__name__)

# Longer than a try lasts. After it, the dispatch of a killed worker is due again.
LEASE = timedelta(minutes=1)
FIRST_WAIT = timedelta(seconds=15)
LONGEST_WAIT = timedelta(hours=6)
MOST_TRIES = 16
# Age counts as well as tries, or a backlog behind a failing receiver would grow for ever.
STALE_AFTER = timedelta(days=1)
MOST_TRIES_IF_STALE = 3


class DeliveryError(Exception):
    """Worth another try. Its text is shown to GMs and logged, so it never quotes an address."""

    def __init__(self, why: str, wait: timedelta | None = None) -> None:
        super().__init__(why)
        self.wait = wait


class RejectedError(DeliveryError):
    """The receiver will never take this message."""


def take(dispatch_id: int) -> Dispatch | None:
    """Begin a try, unless the dispatch is in other hands."""
    now, dispatches = timezone.now(), Dispatch.objects.filter(pk=dispatch_id)
    if not dispatches.filter(due_at__lte=now).update(due_at=now + LEASE, tries=F("tries") + 1):
        return None
    return dispatches.select_related("campaign", "member").first()


def record_failure(dispatch: Dispatch, error: DeliveryError) -> None:
    logger.warning("Campaign %s, try %s: %s", dispatch.campaign_id, dispatch.tries, error)
    if is_given_up(dispatch, error):
        drop(dispatch)
    else:
        put_off(dispatch, min(error.wait or FIRST_WAIT * 2 ** (dispatch.tries - 1), LONGEST_WAIT))


def is_given_up(dispatch: Dispatch, error: DeliveryError) -> bool:
    stale = timezone.now() - dispatch.made_at > STALE_AFTER
    spent = dispatch.tries >= (MOST_TRIES_IF_STALE if stale else MOST_TRIES)
    return spent or isinstance(error, RejectedError)


def put_off(dispatch: Dispatch, wait: timedelta, *, counted: bool = True) -> None:
    """End a try, to be followed by another. One that has not failed is not `counted`."""
    tries = F("tries") if counted else dispatch.tries - 1
    Dispatch.objects.filter(pk=dispatch.pk).update(due_at=timezone.now() + wait, tries=tries)


def drop(dispatch: Dispatch) -> None:
    Dispatch.objects.filter(pk=dispatch.pk).delete()
