"""Warning of dangers ahead. Only a worker does it, so no page or action waits for a forecast."""

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign, Subscription
from campaigns.services.alerts.outbox import people_of, subscription_of
from campaigns.services.clock.sweeping import PUT_OFF, clocks_are_late
from campaigns.services.site import priority
from campaigns.sheets.alerts.dangers import look_ahead


def warn_early(campaign_id: str) -> None:
    """Look ahead for dangers, and raise their alerts.

    It looks outside the lock, for one member at a time. It breaks off if a clock is late or
    anything has moved, and the campaign then stays due.
    """
    now = timezone.now()
    settled = Campaign.objects.filter(pk=campaign_id).exclude(due_at__lte=now)
    if not (campaign := settled.filter(early_warning_at__lte=now).first()):
        return
    as_seen = settled.filter(revision=campaign.revision, early_warning_at=campaign.early_warning_at)
    early_warnings = []
    for person in people_of(campaign):
        priority.give_way()
        if clocks_are_late() or not as_seen.exists():
            return
        warned = subscription_of(person.member).warned
        early_warnings.append((person, look_ahead(person.visibility(campaign), warned)))
    again_at = min(early_warning.again_at for _, early_warning in early_warnings)
    with transaction.atomic():
        if not as_seen.update(early_warning_at=again_at):
            return
        for person, early_warning in early_warnings:
            person.tell(early_warning.facts)
            if early_warning.warned != subscription_of(person.member).warned:
                Subscription.objects.update_or_create(
                    member=person.member, defaults={"warned": early_warning.warned}
                )


def put_off(campaign_id: str) -> None:
    waiting = Campaign.objects.filter(pk=campaign_id, early_warning_at__isnull=False)
    waiting.update(early_warning_at=timezone.now() + PUT_OFF)
