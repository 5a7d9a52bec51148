"""Which campaigns' status messages and digests are to be looked at.

They are looked at in rounds, which keep their own time. A change waits for the round that comes
to its campaign next. That gathers a burst of changes into one edit, and no secret can shift
the moment at which a known change is posted, however late a round is.
"""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import F, Q, Subquery
from django.utils import timezone

from campaigns.models import Campaign, Gathering


def start_gathering(campaign: Campaign) -> None:
    Gathering.objects.update_or_create(campaign=campaign, defaults={"due_at": timezone.now()})


def set_next(campaign_id: str, due_at: datetime | None) -> None:
    """With no moment, nobody follows the campaign any more."""
    gatherings = Gathering.objects.filter(campaign=campaign_id)
    if due_at:
        revision = Campaign.objects.filter(pk=campaign_id).values("revision")
        gatherings.update(due_at=due_at, revision=Subquery(revision))
    else:
        gatherings.delete()


def one_round() -> Iterator[str]:
    """Go through the campaigns that have changed, or whose clocks are due to change them.

    Each is found as its turn comes. A list made beforehand would let a campaign in for a secret,
    and so post early what became known while it waited.
    """
    last = ""
    while following := _first_after(last):
        yield (last := following)


def _first_after(campaign_id: str) -> str | None:
    now = timezone.now()
    changed = Q(revision__lt=F("campaign__revision")) | Q(campaign__due_at__lte=now)
    due = Gathering.objects.filter(changed | Q(due_at__lte=now))
    return due.filter(pk__gt=campaign_id).order_by("pk").values_list("pk", flat=True).first()
