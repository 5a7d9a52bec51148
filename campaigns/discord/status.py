"""Keeping a channel's status up to date, in as many messages as it takes."""

from contextlib import suppress
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.utils import timezone

from campaigns.discord import webhooks
from campaigns.models import Dispatch, StatusMessage, Webhook
from campaigns.sheets.posts.markup import in_parts
from campaigns.sheets.stamps import stamp_of

# Discord tells a webhook nothing, so a deleted message has to be looked for.
LOOK_EVERY = timedelta(hours=1)


class Chore(NamedTuple):
    """A message and the text that it should have. Either may be missing."""

    message: StatusMessage | None
    text: str | None


def show(webhook: Webhook, text: str, now: datetime) -> datetime:
    """Queue a status, in place of any that has not been tried. A blank one removes the messages.

    Gives the moment at which to call it again. Call it under the campaign's lock.
    """
    fields = {"campaign_id": webhook.campaign_id, "channel": webhook.party, "is_status": True}
    waiting = Dispatch.objects.filter(**fields)
    waiting.filter(tries=0).exclude(text=text).delete()
    last = waiting.order_by("pk").last()
    if last.text != text if last else next_chore(webhook, text):
        Dispatch.objects.create(text=text, **fields)
    looks = (each.seen_at + LOOK_EVERY for each in webhook.status_messages.all())
    return min((moment for moment in looks if moment > now), default=now + LOOK_EVERY)


def next_chore(webhook: Webhook, text: str) -> Chore | None:
    """Find the first thing to do for the channel to show this status."""
    stale = timezone.now() - LOOK_EVERY
    for message, part in zip_longest(webhook.status_messages.all(), in_parts(text)):
        if not (message and part) or message.stamp != stamp_of(part) or message.seen_at <= stale:
            return Chore(message, part)
    return None


def do(webhook: Webhook, chore: Chore) -> timedelta | None:
    """Make one call to Discord, and give the rest that its rate limit asks for.

    A message that is lost is forgotten. Those after it then move up, and a new one is posted last.
    """
    message, text = chore
    if message is None:
        return _post(webhook, text or "")
    row, rest = StatusMessage.objects.filter(pk=message.pk), None
    with suppress(webhooks.MessageGoneError):
        if text and message.stamp == stamp_of(text):
            if message.discord_id:
                rest = webhooks.look_for(webhook.address, message.discord_id).rest
            row.update(seen_at=timezone.now())
            return rest
        if text and message.discord_id:
            row.update(stamp="")  # an edit may arrive although its answer does not
            with suppress(webhooks.ThreadArchivedError):  # only a new post reopens the thread
                rest = webhooks.edit(webhook.address, message.discord_id, text).rest
                row.update(stamp=stamp_of(text), seen_at=timezone.now())
                return rest
        if message.discord_id:
            rest = webhooks.delete(webhook.address, message.discord_id).rest
    row.delete()
    return rest


def _post(webhook: Webhook, text: str) -> timedelta | None:
    posted = webhooks.post(webhook.address, text)
    with suppress(IntegrityError), transaction.atomic():  # the webhook was removed meanwhile
        webhook.status_messages.create(discord_id=posted.message, stamp=stamp_of(text))
    return posted.rest
