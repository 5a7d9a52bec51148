"""Verifying a campaign: does its log give what is stored?"""

from django.db import transaction

from campaigns.models import Campaign
from campaigns.services.history.auditing import audit
from campaigns.services.history.upgrading import upgrade
from campaigns.services.locking import lock_campaign


def verify(campaign_id: str) -> list[str]:
    """What differs. The lock is taken only to confirm a fault, which a write can also feign."""
    campaign = Campaign.objects.get(pk=campaign_id)
    upgrade(campaign)
    if not audit(campaign).faults:
        return []
    with transaction.atomic():
        locked = lock_campaign(campaign_id)
        return audit(locked).faults if locked else []
