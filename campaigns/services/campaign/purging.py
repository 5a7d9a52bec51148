"""Removing campaigns for good, a few rows at a time, so that others can write in between."""

from collections.abc import Iterable

from django.utils import timezone

from campaigns.models import (
    Action,
    Campaign,
    Checkpoint,
    JournalEntry,
    PlayerRequest,
    RollBatch,
    Wound,
)
from campaigns.models.campaign import RESTORABLE_FOR
from campaigns.services.site.slices import delete_in_slices


def purge_deleted_campaigns() -> None:
    for campaign in Campaign.objects.filter(deleted_at__lte=timezone.now() - RESTORABLE_FOR):
        purge_campaign(campaign)


def mark_for_purging(campaigns: Iterable[Campaign]) -> None:
    """Put them out of everyone's reach, and past restoring."""
    marked = Campaign.objects.filter(pk__in=[each.pk for each in campaigns])
    marked.update(deleted_at=timezone.now() - RESTORABLE_FOR, due_at=None, early_warning_at=None)


def purge_campaign(campaign: Campaign) -> None:
    """The campaign's own row goes last, so that a purge which is cut short is taken up again."""
    for model in (Checkpoint, JournalEntry, RollBatch, Wound, PlayerRequest, Action):
        delete_in_slices(model._base_manager.filter(campaign=campaign))
    campaign.delete()
