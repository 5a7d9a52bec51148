"""Someone's place in a campaign: the row for services, and a sheet of it for pages."""

from datetime import datetime

from msgspec import Struct

from campaigns.models import Campaign, Membership, User
from campaigns.profiles import profile_of


class CampaignSheet(Struct):
    """What any member may know. The row itself holds the seed, and everyone's secrets."""

    id: str
    name: str
    ruleset: str
    archived_at: datetime | None
    open_party: bool
    safety_stop: bool
    imperial: bool
    points_name: str
    endurance_name: str

    @property
    def rests(self) -> dict[str, str]:
        """The label of each rest that the party can take in one click."""
        return {name: rest.label for name, rest in profile_of(self.ruleset).rests.items()}


class MembershipSheet(Struct):
    id: str
    campaign_id: str
    campaign: CampaignSheet
    is_gm: bool
    is_the_gm: bool
    markup: str
    full_detail: bool


def membership_of(user: User, campaign_id: str) -> Membership | None:
    """Find their membership, with its campaign, unless that has been deleted."""
    members = user.memberships.select_related("campaign")
    return members.filter(campaign=campaign_id, campaign__deleted_at=None).first()


def campaign_sheet(campaign: Campaign) -> CampaignSheet:
    return CampaignSheet(*[getattr(campaign, name) for name in CampaignSheet.__struct_fields__])


def membership_sheet(member: Membership) -> MembershipSheet:
    return MembershipSheet(
        id=member.id,
        campaign_id=member.campaign_id,
        campaign=campaign_sheet(member.campaign),
        is_gm=member.is_gm,
        is_the_gm=member.is_the_gm,
        markup=member.markup,
        full_detail=member.full_detail,
    )
