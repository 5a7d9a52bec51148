"""The alerts page, and what the settings show of a webhook."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple
from urllib.parse import urlsplit

from django.db.models import QuerySet

from campaigns.models import Alert, Campaign, Membership, User, Webhook
from campaigns.sheets.alerts.facts import Fact, load_facts
from campaigns.sheets.alerts.wording import Wording
from campaigns.sheets.campaign_names import campaign_names
from campaigns.sheets.sight import Sight, Viewer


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


def alerts_of(user: User) -> QuerySet[Alert]:
    alerts = Alert.objects.filter(seat__user=user, seat__campaign__deleted_at=None)
    return alerts.order_by("-pk")


def alert_sheets(alerts: Iterable[Alert]) -> list[AlertSheet]:
    """Each in words for its reader. One of which they may no longer know anything is left out."""
    loaded = [(alert, load_facts(alert.facts)) for alert in alerts]
    by_seat: defaultdict[str, list[Fact]] = defaultdict(list)
    for alert, facts in loaded:
        by_seat[alert.seat_id] += facts
    seats = Membership.objects.filter(pk__in=by_seat).select_related("campaign", "user")
    wordings = {seat.pk: Wording(Sight(Viewer.of(seat)), by_seat[seat.pk]) for seat in seats}
    names = {user: campaign_names(user) for user in {seat.user_id for seat in seats}}
    labels = {seat.pk: names[seat.user_id].get(seat.campaign_id) for seat in seats}
    sheets = []
    for alert, facts in loaded:
        if (wording := wordings.get(alert.seat_id)) and (lines := wording.lines(facts)):
            campaign = wording.sight.campaign
            name = labels[alert.seat_id] or campaign.name
            sheets.append(AlertSheet(campaign.id, name, lines, alert.made_at, alert.read))
    return sheets


def webhook_sheet(campaign: Campaign) -> WebhookSheet | None:
    if not (webhook := Webhook.objects.filter(campaign=campaign).first()):
        return None
    host, waiting = urlsplit(webhook.address).hostname, campaign.outbox.filter(seat=None).count()
    return WebhookSheet(host or "", webhook.muted, webhook.trouble, webhook.dead, waiting)
