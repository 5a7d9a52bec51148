from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from campaigns.models import User
from campaigns.models.campaign import RESTORABLE_FOR
from campaigns.sheets.campaign_names import campaign_names


@dataclass(frozen=True)
class CampaignLine:
    id: str
    name: str
    ruleset: str
    role: str
    joined_at: datetime
    gone_at: datetime | None


@dataclass(frozen=True)
class Shelf:
    playing: list[CampaignLine] = field(default_factory=list)
    archived: list[CampaignLine] = field(default_factory=list)
    deleted: list[CampaignLine] = field(default_factory=list)


def shelf_of(user: User) -> Shelf:
    """The user's campaigns. A deleted one shows only to the GM who can still restore it."""
    shelf, names = Shelf(), campaign_names(user.pk)
    seats = user.memberships.select_related("campaign").defer("campaign__state")
    for seat in seats.order_by("-joined_at"):
        campaign = seat.campaign
        gone_at = campaign.deleted_at + RESTORABLE_FOR if campaign.deleted_at else None
        ruleset, role = campaign.get_ruleset_display(), seat.get_role_display()
        name = names.get(campaign.id, campaign.name)
        line = CampaignLine(campaign.id, name, ruleset, role, seat.joined_at, gone_at)
        if not gone_at:
            (shelf.archived if campaign.archived_at else shelf.playing).append(line)
        elif seat.is_the_gm and gone_at > timezone.now():
            shelf.deleted.append(line)
    return shelf
