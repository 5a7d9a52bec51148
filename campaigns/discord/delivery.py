"""Putting one of the outbox's messages into a channel, and noting how that went."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from campaigns.discord import status, webhooks
from campaigns.discord.channels import visibility_of
from campaigns.models import Dispatch, Subscription, Topic, Webhook
from campaigns.services.alerts import delivering
from campaigns.services.alerts.delivering import LONGEST_WAIT, DeliveryError
from campaigns.services.alerts.outbox import tell_gms, word_dispatch
from campaigns.services.locking import lock_campaign
from campaigns.sheets.alerts.facts import (
    ClockPaused,
    ClockStopped,
    Happened,
    WebhookFailed,
    load_facts,
)
from campaigns.sheets.alerts.wording import may_hear
from campaigns.sheets.records import CampaignRecords
from campaigns.sheets.visibility import Viewer, Visibility


def deliver(dispatch: Dispatch) -> None:
    """Make one call for a dispatch, to its channel's address as that is now."""
    channels = dispatch.campaign.webhooks
    if not (webhook := channels.filter(party=dispatch.channel, dead=False).first()):
        delivering.drop(dispatch)
        return
    until = channels.aggregate(until=Max("resting_until"))["until"]
    if until and until > timezone.now():  # threads share their webhook's limit, so all wait
        delivering.put_off(dispatch, until - timezone.now(), counted=False)
        return
    try:
        rest = _send(webhook, dispatch)
    except DeliveryError as error:
        record_failure(webhook, dispatch, error)
        return
    noted = {"trouble": "", "reported": False, **_resting(rest)}
    channels.filter(pk=webhook.pk).update(**noted)
    if dispatch.is_status and status.next_chore(webhook, dispatch.text):
        delivering.put_off(dispatch, timedelta(), counted=False)
    else:
        delivering.drop(dispatch)


@transaction.atomic
def record_failure(webhook: Webhook, dispatch: Dispatch, error: DeliveryError) -> None:
    """Note a failure, unless the GM has replaced that webhook since, and tell them if need be."""
    campaign, channel = lock_campaign(dispatch.campaign_id), Webhook.objects.filter(pk=webhook.pk)
    if not (campaign and channel.update(trouble=str(error), **_resting(error.wait))):
        return
    lasting = isinstance(error, webhooks.NeedsGmError) or delivering.is_given_up(dispatch, error)
    if isinstance(error, webhooks.GoneError):
        channel.update(dead=True)
        campaign.outbox.filter(member=None, channel=webhook.party).delete()
        tell_gms(campaign, WebhookFailed(str(error), dead=True))
    elif lasting and channel.filter(reported=False).update(reported=True):
        tell_gms(campaign, WebhookFailed(str(error), dead=False))
    delivering.record_failure(dispatch, error)


def _resting(wait: timedelta | None) -> dict[str, object]:
    return {"resting_until": timezone.now() + min(wait, LONGEST_WAIT)} if wait else {}


def _send(webhook: Webhook, dispatch: Dispatch) -> timedelta | None:
    """Give the rest that Discord's rate limit asks for afterwards."""
    if dispatch.is_status:
        chore = status.next_chore(webhook, dispatch.text)
        return status.do(webhook, chore) if chore else None
    if dispatch.text:
        return webhooks.post(webhook.address, dispatch.text).rest
    campaign = dispatch.campaign
    records, own_party = CampaignRecords(campaign), Viewer(campaign, party=webhook.party)
    reader = visibility_of(webhook, records) or Visibility(own_party, records)
    if not (lines := word_dispatch(dispatch, reader)):
        return None
    title, mentions = _title(dispatch, reader), _to_mention(dispatch, reader)
    content = webhooks.content_of(campaign.id, title, lines, mentions)
    return webhooks.post(webhook.address, content, mentions).rest


def _title(dispatch: Dispatch, reader: Visibility) -> str:
    """Name the campaign, and the party if it is apart. A clock that has halted gives the date."""
    party = reader.parties.get(dispatch.channel)
    title = f"{reader.campaign.name}: {party.name}" if party else reader.campaign.name
    if any(isinstance(fact, ClockStopped | ClockPaused) for fact in load_facts(dispatch.facts)):
        title += f", {reader.dates.show_briefly(reader.game_time(reader.party_state()))}"
    return title


def _to_mention(dispatch: Dispatch, visibility: Visibility) -> list[str]:
    """Find those who have asked to be told of a danger to their character that this post tells."""
    players = set()
    for fact in load_facts(dispatch.facts):
        if isinstance(fact, ClockStopped):
            who = fact.stop.who
        elif isinstance(fact, Happened) and fact.topic is Topic.DANGER:
            who = fact.event.who
        else:
            continue
        if may_hear(visibility, fact) and who in visibility.cast:
            players.add(visibility.cast[who].player)
    willing = Subscription.objects.filter(member__in=players - {None}).exclude(mention="")
    return sorted(set(willing.values_list("mention", flat=True)))
