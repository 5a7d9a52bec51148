from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from campaigns.models import User
from campaigns.models.campaign import RESTORABLE_FOR
from campaigns.sheets.campaign.names import campaign_names


@dataclass(frozen=True)
class CampaignLine:
    id: str
    name: str
    ruleset: str
    role: str
    joined_at: datetime
    gone_at: datetime | None


@dataclass(frozen=True)
class CampaignLists:
    playing: list[CampaignLine] = field(default_factory=list)
    archived: list[CampaignLine] = field(default_factory=list)
    deleted: list[CampaignLine] = field(default_factory=list)


def campaign_lists(user: User) -> CampaignLists:
    """The user's campaigns. A deleted one shows only to the GM who can still restore it."""
    campaigns, names = CampaignLists(), campaign_names(user.pk)
    members = user.memberships.select_related("campaign").defer("campaign__state")
    for member in members.order_by("-joined_at"):
        campaign = member.campaign
        gone_at = campaign.deleted_at + RESTORABLE_FOR if campaign.deleted_at else None
        ruleset, role = campaign.get_ruleset_display(), member.get_role_display()
        name = names.get(campaign.id, campaign.name)
        line = CampaignLine(campaign.id, name, ruleset, role, member.joined_at, gone_at)
        if not gone_at:
            (campaigns.archived if campaign.archived_at else campaigns.playing).append(line)
        elif member.is_the_gm and gone_at > timezone.now():
            campaigns.deleted.append(line)
    return campaigns
