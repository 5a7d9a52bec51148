"""When a campaign's status messages and digests are next looked at.

It is always on a quarter minute of the wall clock. That gathers a burst of changes into one edit,
and a secret change cannot shift the moment at which a known one is posted.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.models import Campaign, Gathering

GATHER_SECONDS = 15


def next_gathering(moment: datetime) -> datetime:
    wait = GATHER_SECONDS - moment.second % GATHER_SECONDS
    return moment.replace(microsecond=0) + timedelta(seconds=wait)


def note_change(campaign: Campaign) -> None:
    soon = next_gathering(timezone.now())
    Gathering.objects.filter(campaign=campaign, due_at__gt=soon).update(due_at=soon)


def start_gathering(campaign: Campaign) -> None:
    due_at = next_gathering(timezone.now())
    Gathering.objects.update_or_create(campaign=campaign, defaults={"due_at": due_at})


def set_next(campaign_id: str, due_at: datetime | None) -> None:
    """With no moment, nobody follows the campaign any more."""
    gatherings = Gathering.objects.filter(campaign=campaign_id)
    if due_at:
        gatherings.update(due_at=due_at)
    else:
        gatherings.delete()
