"""A dispatch's way out of the outbox. A crash in mid-send repeats a message, and loses none."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from campaigns.models import Dispatch, Webhook
from campaigns.services.alerts.outbox import confirmed_addresses, tell_gms
from campaigns.services.locking import lock_campaign
from campaigns.sheets.alerts.facts import WebhookFailed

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


class NeedsGmError(DeliveryError):
    """Worth another try, but none will succeed until a GM has changed something."""


class RejectedError(DeliveryError):
    """The receiver will never take this message."""


class GoneError(RejectedError):
    """The receiver will never take any message."""


class Acceptance(NamedTuple):
    """What a channel said of a message that it took."""

    message: str  # its id
    rest: timedelta | None  # until the rate limit allows another


def take(dispatch_id: int) -> Dispatch | None:
    now = timezone.now()
    dispatches = Dispatch.objects.filter(pk=dispatch_id)
    resting = Webhook.objects.filter(campaign__outbox__in=dispatches.filter(member=None))
    until = resting.aggregate(until=Max("resting_until"))["until"]
    if until and until > now:  # threads share their webhook's limit, so all channels wait
        dispatches.filter(due_at__lt=until).update(due_at=until)
        return None
    if not dispatches.filter(due_at__lte=now).update(due_at=now + LEASE, tries=F("tries") + 1):
        return None
    return dispatches.select_related("campaign", "member").first()


def address_of(dispatch: Dispatch) -> str | None:
    """Looked up at each try, so that a corrected address takes effect on what is waiting."""
    if dispatch.member:
        emails = confirmed_addresses().filter(user=dispatch.member.user_id)
        return emails.values_list("email", flat=True).first()
    return _channel_of(dispatch).values_list("address", flat=True).first()


def note_acceptance(dispatch: Dispatch, address: str, acceptance: Acceptance) -> None:
    channel = _channel_of(dispatch).filter(address=address)
    if dispatch.is_status:
        channel.update(status_message=acceptance.message)
    if acceptance.rest:
        channel.update(resting_until=timezone.now() + min(acceptance.rest, LONGEST_WAIT))


@transaction.atomic
def record_try(dispatch: Dispatch, address: str, error: DeliveryError | None) -> None:
    if dispatch.member is None and not _note_on_webhook(dispatch, address, error):
        return
    if error is None or _is_given_up(dispatch, error):
        drop(dispatch)
    else:
        wait = min(error.wait or FIRST_WAIT * 2 ** (dispatch.tries - 1), LONGEST_WAIT)
        Dispatch.objects.filter(pk=dispatch.pk).update(due_at=timezone.now() + wait)


def drop(dispatch: Dispatch) -> None:
    Dispatch.objects.filter(pk=dispatch.pk).delete()


def _channel_of(dispatch: Dispatch) -> QuerySet[Webhook]:
    return Webhook.objects.filter(campaign=dispatch.campaign_id, party=dispatch.channel, dead=False)


def _is_given_up(dispatch: Dispatch, error: DeliveryError) -> bool:
    stale = timezone.now() - dispatch.made_at > STALE_AFTER
    spent = dispatch.tries >= (MOST_TRIES_IF_STALE if stale else MOST_TRIES)
    return spent or isinstance(error, RejectedError)


def _note_on_webhook(dispatch: Dispatch, address: str, error: DeliveryError | None) -> bool:
    """Record how a try went, and say whether it counts.

    Says whether the try counts: a failure does not, if the GM has changed the address since.
    """
    campaign = lock_campaign(dispatch.campaign_id)
    webhooks = _channel_of(dispatch).filter(address=address)
    if not (campaign and (webhook := webhooks.first())):
        return error is None
    webhook.trouble = str(error or "")
    if error is None:
        webhook.reported = False
    elif isinstance(error, GoneError):
        webhook.dead = True
        campaign.outbox.filter(member=None, channel=webhook.party).delete()
        tell_gms(campaign, WebhookFailed(webhook.trouble, dead=True))
    elif not webhook.reported and (
        isinstance(error, NeedsGmError) or _is_given_up(dispatch, error)
    ):
        webhook.reported = True
        tell_gms(campaign, WebhookFailed(webhook.trouble, dead=False))
    if error and error.wait:
        webhook.resting_until = timezone.now() + min(error.wait, LONGEST_WAIT)
    if error and dispatch.is_status and _is_given_up(dispatch, error):
        webhook.status_stamp = ""  # so that the next gathering tries again
    webhook.save()
    return True
