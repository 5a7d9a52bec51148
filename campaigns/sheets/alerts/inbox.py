"""The alerts page."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Alert, Membership, User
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
