"""When, in real time, a campaign next needs settling."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from campaigns.models import Campaign, Party
from campaigns.timekeeping.pace import Scheduled
from rules.party import CampaignState
from rules.timers import END_OF_TIME

IDLE_AFTER = timedelta(days=30)


def idle_at(campaign: Campaign) -> datetime:
    """Work out when a campaign's clocks pause for want of a visitor."""
    return campaign.visited_at + IDLE_AFTER


def next_due(
    campaign: Campaign, parties: Mapping[str, Party], campaign_state: CampaignState, now: datetime
) -> datetime | None:
    moments = []
    for party_state in campaign_state.live:
        party = parties[party_state.id]
        if party.skipping:
            moments.append(now)
        elif party.anchor_real:
            # A scheduled step is logged, even if nothing else falls within it.
            due = party_state.now + 1 if isinstance(party.pace, Scheduled) else party_state.due
            second, idle = min(due, END_OF_TIME), idle_at(campaign)
            moments.append(party.real_time_of(second, horizon=idle) or idle)
    return min(moments, default=None)


def next_early_warning(campaign: Campaign, now: datetime, *, at_once: bool) -> datetime | None:
    """Work out when to look ahead after a write.

    A brisk clock's own doings share one look a minute.
    """
    if campaign.due_at is None:
        return None
    moment = now if at_once else now.replace(second=0, microsecond=0) + timedelta(minutes=1)
    return min(moment, campaign.early_warning_at or moment)
