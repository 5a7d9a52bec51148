"""The worker's part in messages: gathering what is due into the outbox, and sending that."""

import logging
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.discord import channels, delivery
from campaigns.notify import email
from campaigns.services.alerts import delivering, digests, gathering
from campaigns.services.alerts.outbox import word_dispatch
from campaigns.services.clock.sweeping import PUT_OFF
from campaigns.services.locking import lock_campaign

logger = logging.getLogger(__name__)


@transaction.atomic
def gather(campaign_id: str) -> None:
    """Queue a campaign's status edits and digests. In mid-skip it stays due, for the skip's end."""
    campaign, now = lock_campaign(campaign_id), timezone.now()
    if campaign is None or (campaign.due_at and campaign.due_at <= now):
        return
    if campaign.deleted_at or campaign.archived_at:
        moments = [now + timedelta(days=1)]  # it may be reopened
    else:
        moments = channels.refresh_channels(campaign, now) + digests.email_digests(campaign, now)
    gathering.set_next(campaign_id, min(moments, default=None))


def put_off_gathering(campaign_id: str) -> None:
    gathering.set_next(campaign_id, timezone.now() + PUT_OFF)


def deliver(dispatch_id: int) -> None:
    """Try once. The outbox, not the queue, remembers to try again."""
    if not (dispatch := delivering.take(dispatch_id)):
        return
    address = None if dispatch.campaign.deleted_at else delivering.address_of(dispatch)
    if not (address and (lines := word_dispatch(dispatch))):
        delivering.drop(dispatch)
        return
    failure = None
    try:
        if dispatch.member:
            email.send(address, dispatch.member, dispatch.campaign, lines)
        else:
            delivering.note_acceptance(dispatch, address, delivery.send(address, dispatch, lines))
    except delivering.DeliveryError as error:
        logger.warning("Campaign %s, try %s: %s", dispatch.campaign_id, dispatch.tries, error)
        failure = error
    delivering.record_try(dispatch, address, failure)
