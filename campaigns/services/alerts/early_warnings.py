"""Warning of dangers ahead. Only a worker does it, so no page or action waits for a forecast."""

import logging
import time
from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Membership, Subscription
from campaigns.services.alerts.outbox import people_of, subscription_of
from campaigns.services.clock.sweeping import PUT_OFF, clocks_are_late
from campaigns.services.site import priority
from campaigns.sheets.alerts.dangers import EarlyWarnings, look_ahead
from campaigns.sheets.records import CampaignRecords, records_of
from campaigns.sheets.visibility import Viewer, Visibility

logger = logging.getLogger(__name__)

# How long it works on one campaign before it sees whether it should break off.
CHECK_EVERY_SECONDS = 0.02


class Look(NamedTuple):
    campaign: Campaign  # as it stood for the look
    again_at: datetime
    news: dict[str, EarlyWarnings]  # by member, for those with something to hear or to forget


def warn_early(*campaign_ids: str) -> None:
    """Look ahead for dangers in these campaigns, and raise their alerts.

    It looks outside the lock, for one member at a time. It breaks off if a clock is late or
    anything has moved, and the campaign then stays due.
    """
    if clocks_are_late():
        return
    campaigns = list(_settled().filter(pk__in=campaign_ids, early_warning_at__lte=timezone.now()))
    members = defaultdict(list)
    for member in Membership.objects.filter(campaign__in=campaigns).select_related("subscription"):
        members[member.campaign_id].append(member)
    quiet = []
    for records in records_of(campaigns):
        campaign = records.campaign
        try:
            look = _look(records, members[campaign.pk])
            if look and look.news:
                _store([look])  # by itself, so that no two campaigns wait for each other's users
            elif look:
                quiet.append(look)
            elif clocks_are_late():
                break
        except Exception:
            logger.exception("Campaign %s could not be foreseen, and is put off", campaign.pk)
            quiet.append(Look(campaign, timezone.now() + PUT_OFF, {}))
    _store(quiet)


def _look(records: CampaignRecords, members: list[Membership]) -> Look | None:
    campaign, news = records.campaign, {}
    moments: list[datetime] = []
    next_check = time.monotonic() + CHECK_EVERY_SECONDS
    for member in members:
        priority.give_way()
        if moments and time.monotonic() >= next_check:
            as_seen = _settled().filter(pk=campaign.pk, revision=campaign.revision)
            if clocks_are_late() or not as_seen.exists():
                return None
            next_check = time.monotonic() + CHECK_EVERY_SECONDS
        warned = subscription_of(member).warned
        found = look_ahead(Visibility(Viewer(campaign, member.is_gm, member.pk), records), warned)
        moments.append(found.again_at)
        if found.facts or found.warned != warned:
            news[member.pk] = found
    return Look(campaign, min(moments), news)


@transaction.atomic
def _store(looks: list[Look]) -> None:
    """Store the looks whose campaigns have not moved since, and are not being written to now."""
    free = _settled().select_for_update(skip_locked=True)
    looked_at = free.filter(pk__in=[look.campaign.pk for look in looks])
    unmoved = set(looked_at.values_list("pk", "revision", "early_warning_at"))
    by_moment = defaultdict(list)
    for campaign, again_at, news in looks:
        if (campaign.pk, campaign.revision, campaign.early_warning_at) in unmoved:
            by_moment[again_at].append(campaign.pk)
            if news:
                _tell(campaign, news)
    for again_at, campaign_ids in by_moment.items():
        Campaign.objects.filter(pk__in=campaign_ids).update(early_warning_at=again_at)


def _tell(campaign: Campaign, news: dict[str, EarlyWarnings]) -> None:
    for person in people_of(campaign):
        if found := news.get(person.member.pk):
            person.tell(found.facts)
            Subscription.objects.update_or_create(
                member=person.member, defaults={"warned": found.warned}
            )


def _settled() -> QuerySet[Campaign]:
    return Campaign.objects.exclude(due_at__lte=timezone.now())
