"""Verifying a campaign: does its log give what is stored?"""

from campaigns.models import Campaign
from campaigns.services.history.auditing import audit
from campaigns.services.history.upgrading import upgrade
from campaigns.services.site.snapshots import snapshot


def verify(campaign_id: str) -> list[str]:
    """Name what differs. It reads a snapshot, so play goes on and cannot feign a fault."""
    campaigns = Campaign.objects.filter(pk=campaign_id)
    if campaign := campaigns.first():
        upgrade(campaign)
    with snapshot():
        campaign = campaigns.first()
        return audit(campaign).faults if campaign else []
