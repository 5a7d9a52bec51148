"""Putting a campaign away: archived for good or until reopened, or deleted with time to repent."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns.models import Campaign, Disease, Effect, Membership, Poison, Role, User
from campaigns.models.campaign import RESTORABLE_FOR
from campaigns.services.clock.controls import pause_all
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock_as_the_gm, touch


@transaction.atomic
def archive_campaign(member: Membership) -> None:
    _put_away(member, "archived_at")


@transaction.atomic
def delete_campaign(member: Membership) -> None:
    _put_away(member, "deleted_at")


@transaction.atomic
def reopen_campaign(member: Membership) -> None:
    campaign = lock_as_the_gm(member).campaign
    campaign.archived_at = None
    campaign.save(update_fields=["archived_at"])
    touch(campaign)


def restore_campaign(user: User, campaign_id: str) -> None:
    restorable = Campaign.objects.filter(
        pk=campaign_id,
        memberships__user=user,
        memberships__role=Role.GM,
        deleted_at__gt=timezone.now() - RESTORABLE_FOR,
    )
    if not restorable.update(deleted_at=None, revision=F("revision") + 1):
        raise Refusal("That campaign is not among those you can restore.")


def purge_catalog_history() -> None:
    """The admin's history names each entry, and would outlive it and its campaign."""
    for kind in (Disease, Poison, Effect):
        history = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(kind))
        history.exclude(object_id__in=kind.objects.values("pk")).delete()


def _put_away(member: Membership, stamp: str) -> None:
    member = lock_as_the_gm(member)
    if not member.campaign.archived_at:
        pause_all(member)
    setattr(member.campaign, stamp, timezone.now())
    member.campaign.save(update_fields=[stamp])
    touch(member.campaign)
