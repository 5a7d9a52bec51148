"""The alerts page, and what the settings show of a webhook."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple
from urllib.parse import urlsplit

from django.db.models import QuerySet

from campaigns.models import Alert, Campaign, Membership, User
from campaigns.sheets.alerts.channels import parties_apart
from campaigns.sheets.alerts.facts import AlertFact, load_facts
from campaigns.sheets.alerts.wording import Wording
from campaigns.sheets.campaign.names import campaign_names
from campaigns.sheets.visibility import Viewer, Visibility


class AlertSheet(NamedTuple):
    campaign_id: str
    campaign_name: str
    lines: list[str]
    made_at: datetime
    read: bool


class WebhookSheet(NamedTuple):
    host: str  # all that is ever shown of its address
    muted: list[str]
    trouble: str
    dead: bool
    waiting: int
    keeps_status: bool
    digest_hour: int | None
    open_to_players: bool


class PartyChannelSheet(NamedTuple):
    party: str
    name: str
    webhook: WebhookSheet | None


def alerts_of(user: User) -> QuerySet[Alert]:
    alerts = Alert.objects.filter(member__user=user, member__campaign__deleted_at=None)
    return alerts.order_by("-pk")


def alert_sheets(alerts: Iterable[Alert]) -> list[AlertSheet]:
    """Word a member's alerts.

    Each in words for its reader. One of which they may no longer know anything is left out.
    """
    loaded = [(alert, load_facts(alert.facts)) for alert in alerts]
    by_member: defaultdict[str, list[AlertFact]] = defaultdict(list)
    for alert, facts in loaded:
        by_member[alert.member_id] += facts
    members = Membership.objects.filter(pk__in=by_member).select_related("campaign", "user")
    wordings = {
        member.pk: Wording(Visibility(Viewer.of(member)), by_member[member.pk])
        for member in members
    }
    names = {user: campaign_names(user) for user in {member.user_id for member in members}}
    labels = {member.pk: names[member.user_id].get(member.campaign_id) for member in members}
    sheets = []
    for alert, facts in loaded:
        if (wording := wordings.get(alert.member_id)) and (lines := wording.lines(facts)):
            campaign = wording.visibility.campaign
            name = labels[alert.member_id] or campaign.name
            sheets.append(AlertSheet(campaign.id, name, lines, alert.made_at, alert.read))
    return sheets


def webhook_sheet(campaign: Campaign, party: str = "") -> WebhookSheet | None:
    if not (webhook := campaign.webhooks.filter(party=party).first()):
        return None
    return WebhookSheet(
        host=urlsplit(webhook.address).hostname or "",
        muted=webhook.muted,
        trouble=webhook.trouble,
        dead=webhook.dead,
        waiting=campaign.outbox.filter(member=None, channel=party).count(),
        keeps_status=webhook.keeps_status,
        digest_hour=webhook.digest_hour,
        open_to_players=webhook.open_to_players,
    )


def party_channel_sheets(campaign: Campaign) -> list[PartyChannelSheet]:
    """List the parties that are apart, for a GM to give each a channel."""
    visibility = Visibility(Viewer(campaign, is_gm=True))
    return [
        PartyChannelSheet(each.id, visibility.party_name(each.id), webhook_sheet(campaign, each.id))
        for each in parties_apart(visibility.campaign_state)
    ]
