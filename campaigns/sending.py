"""Sending what the outbox holds, by email or to Discord."""

import logging

from campaigns.discord import webhooks
from campaigns.notify import email
from campaigns.services.alerts import delivering
from campaigns.services.alerts.outbox import word_dispatch

logger = logging.getLogger(__name__)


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
            webhooks.post(address, dispatch.campaign, lines)
    except delivering.DeliveryError as error:
        logger.warning("Campaign %s, try %s: %s", dispatch.campaign_id, dispatch.tries, error)
        failure = error
    delivering.record_try(dispatch, address, failure)
