"""When, in real time, a campaign next needs settling."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from campaigns.models import Campaign, Party
from campaigns.timekeeping.pace import Scheduled
from rules.storage import Saga
from rules.timers import END_OF_TIME

IDLE_AFTER = timedelta(days=30)


def idle_at(campaign: Campaign) -> datetime:
    """When its clocks pause for want of a visitor."""
    return campaign.visited_at + IDLE_AFTER


def next_due(
    campaign: Campaign, parties: Mapping[str, Party], saga: Saga, now: datetime
) -> datetime | None:
    moments = []
    for world in saga.live:
        party = parties[world.id]
        if party.skipping:
            moments.append(now)
        elif party.anchor_real:
            # A scheduled step is logged, even if nothing else falls within it.
            due = world.now + 1 if isinstance(party.pace, Scheduled) else world.due
            second, idle = min(due, party.ends_at or END_OF_TIME), idle_at(campaign)
            moments.append(party.real_time_of(second, horizon=idle) or idle)
    return min(moments, default=None)


def next_lookout(campaign: Campaign, now: datetime, *, at_once: bool) -> datetime | None:
    """When to look ahead after a write. A brisk clock's own doings share one look a minute."""
    if campaign.due_at is None:
        return None
    moment = now if at_once else now.replace(second=0, microsecond=0) + timedelta(minutes=1)
    return min(moment, campaign.lookout_at or moment)
