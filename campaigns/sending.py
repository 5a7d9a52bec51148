"""The worker's part in messages: gathering what is due into the outbox, and sending that."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.discord import delivery, refreshing
from campaigns.models import Dispatch, Membership
from campaigns.notify import email
from campaigns.services.alerts import delivering, digests, gathering
from campaigns.services.alerts.outbox import confirmed_addresses, word_dispatch
from campaigns.services.clock.sweeping import PUT_OFF
from campaigns.services.locking import lock_campaign
from campaigns.sheets.visibility import Viewer, Visibility


@transaction.atomic
def gather(campaign_id: str) -> None:
    """Queue a campaign's status edits and digests. In mid-skip it stays due, for the skip's end."""
    campaign, now = lock_campaign(campaign_id), timezone.now()
    if campaign is None or (campaign.due_at and campaign.due_at <= now):
        return
    if campaign.deleted_at or campaign.archived_at:
        moments = [now + timedelta(days=1)]  # it may be reopened
    else:
        moments = refreshing.refresh_channels(campaign, now) + digests.email_digests(campaign, now)
    gathering.set_next(campaign_id, min(moments, default=None))


def put_off_gathering(campaign_id: str) -> None:
    gathering.set_next(campaign_id, timezone.now() + PUT_OFF)


def deliver(dispatch_id: int) -> None:
    """Try once. The outbox, not the queue, remembers to try again."""
    if not (dispatch := delivering.take(dispatch_id)):
        return
    if dispatch.campaign.deleted_at:
        delivering.drop(dispatch)
    elif dispatch.member:
        _email(dispatch, dispatch.member)
    else:
        delivery.deliver(dispatch)


def _email(dispatch: Dispatch, member: Membership) -> None:
    """The address is looked up at each try, so that a corrected one gets what is waiting."""
    confirmed = confirmed_addresses().filter(user=member.user_id)
    address = confirmed.values_list("email", flat=True).first()
    try:
        if address and (lines := word_dispatch(dispatch, Visibility(Viewer.of(member)))):
            email.send(address, member, dispatch.campaign, lines)
    except delivering.DeliveryError as error:
        delivering.record_failure(dispatch, error)
    else:
        delivering.drop(dispatch)
