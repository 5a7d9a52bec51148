"""Warning of dangers ahead. Only a worker does it, so no page or action waits for a forecast."""

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign, Subscription
from campaigns.services.outbox import people_of, subscription_of
from campaigns.services.sweeping import PUT_OFF
from campaigns.sheets.alerts.dangers import look_ahead


def keep_lookout(campaign_id: str) -> None:
    """It looks outside the lock. If anything has moved meanwhile, the campaign stays due."""
    now = timezone.now()
    settled = Campaign.objects.filter(pk=campaign_id).exclude(due_at__lte=now)
    if not (campaign := settled.filter(lookout_at__lte=now).first()):
        return
    lookouts = [
        (person, look_ahead(person.sight(campaign), subscription_of(person.seat).warned))
        for person in people_of(campaign)
    ]
    again_at = min(lookout.again_at for _, lookout in lookouts)
    with transaction.atomic():
        as_seen = settled.filter(revision=campaign.revision, lookout_at=campaign.lookout_at)
        if not as_seen.update(lookout_at=again_at):
            return
        for person, lookout in lookouts:
            person.tell(lookout.facts)
            if lookout.warned != subscription_of(person.seat).warned:
                Subscription.objects.update_or_create(
                    seat=person.seat, defaults={"warned": lookout.warned}
                )


def put_off(campaign_id: str) -> None:
    waiting = Campaign.objects.filter(pk=campaign_id, lookout_at__isnull=False)
    waiting.update(lookout_at=timezone.now() + PUT_OFF)
