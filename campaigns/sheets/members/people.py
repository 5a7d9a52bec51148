from dataclasses import dataclass
from datetime import datetime

from django.conf import settings

from campaigns.models import Invitation, Membership, Role


@dataclass(frozen=True)
class MemberSheet:
    id: str
    name: str
    role: Role


@dataclass(frozen=True)
class InvitationLink:
    id: str
    address: str
    expires_at: datetime


def people_of(viewer: Membership) -> list[MemberSheet]:
    """The GM first, then co-GMs, then players, each in the order they came."""
    members = viewer.campaign.memberships.select_related("user").order_by("joined_at", "user")
    people = [MemberSheet(member.id, member.user.username, Role(member.role)) for member in members]
    return sorted(people, key=lambda person: list(Role).index(person.role))


def players_of(viewer: Membership) -> list[tuple[str, str]]:
    """The id and name of each, by name."""
    players = viewer.campaign.memberships.filter(role=Role.PLAYER).order_by("user__username")
    return list(players.values_list("pk", "user__username"))


def invitation_links(viewer: Membership) -> list[InvitationLink]:
    if not viewer.is_gm:
        return []
    usable = Invitation.objects.usable().filter(campaign=viewer.campaign).order_by("expires_at")
    return [
        InvitationLink(each.id, settings.SITE_URL + each.get_absolute_url(), each.expires_at)
        for each in usable
    ]
