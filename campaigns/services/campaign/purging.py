"""Removing campaigns for good, a few rows at a time, so that others can write in between."""

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.models.campaign import RESTORABLE_FOR
from campaigns.services.site.slices import delete_in_slices

_CHECKPOINTS_A_SLICE = 20  # each holds a whole state


def purge_deleted_campaigns() -> None:
    for campaign in Campaign.objects.filter(deleted_at__lte=timezone.now() - RESTORABLE_FOR):
        purge_campaign(campaign)


def purge_campaign(campaign: Campaign) -> None:
    """The campaign's own row goes last, so that a purge which is cut short is taken up again."""
    delete_in_slices(campaign.checkpoints.all(), _CHECKPOINTS_A_SLICE)
    for rows in (
        campaign.journal,
        campaign.rolls,
        campaign.wounds,
        campaign.requests,
        campaign.actions,
    ):
        delete_in_slices(rows.all())
    campaign.delete()
