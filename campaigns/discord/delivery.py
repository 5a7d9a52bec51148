"""Putting one of the outbox's messages into a channel."""

from contextlib import suppress

from campaigns.discord import webhooks
from campaigns.models import Dispatch, Subscription, Topic, Webhook
from campaigns.services.alerts.delivering import Acceptance
from campaigns.services.alerts.outbox import reader_of
from campaigns.sheets.alerts.facts import ClockStopped, Happened, load_facts
from campaigns.sheets.alerts.wording import may_hear


def send(address: str, dispatch: Dispatch, lines: list[str]) -> Acceptance:
    if not dispatch.text:
        mentions = _to_mention(dispatch)
        content = webhooks.content_of(dispatch.campaign, lines, mentions)
        return webhooks.post(address, content, mentions)
    if dispatch.is_status:
        channel = Webhook.objects.filter(campaign=dispatch.campaign_id, party=dispatch.channel)
        if message := channel.values_list("status_message", flat=True).first():
            with suppress(webhooks.MessageGoneError):
                return webhooks.edit(address, message, dispatch.text)
    return webhooks.post(address, dispatch.text)


def _to_mention(dispatch: Dispatch) -> list[str]:
    """Find those who have asked to be told of a danger to their character that this post tells."""
    visibility, players = reader_of(dispatch), set()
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
