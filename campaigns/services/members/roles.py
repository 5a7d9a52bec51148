"""Who sits at the table. Characters outlast their players' members."""

from django.db import transaction

from campaigns.models import Membership, Role, ShareLink
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock_as_the_gm, lock_membership, touch


@transaction.atomic
def change_role(member: Membership, member_id: str, role: Role) -> None:
    member = lock_as_the_gm(member)
    if role == Role.GM:
        raise Refusal("A campaign has one GM. Hand it over instead.")
    other = _someone_else(member, member_id)
    if role == Role.PLAYER:
        revoke_what_a_gm_knew(other)
    _give_role(other, role)
    touch(member.campaign)


@transaction.atomic
def hand_over(member: Membership, member_id: str) -> None:
    """Make someone else the GM. The old one stays as a co-GM."""
    member = lock_as_the_gm(member)
    heir = _someone_else(member, member_id)
    _give_role(member, Role.CO_GM)
    _give_role(heir, Role.GM)
    touch(member.campaign)


@transaction.atomic
def remove_member(member: Membership, member_id: str) -> None:
    member = lock_as_the_gm(member)
    other = _someone_else(member, member_id)
    revoke_what_a_gm_knew(other)
    other.delete()
    # They may know any of the links, and could walk straight back in.
    member.campaign.invitations.all().delete()
    touch(member.campaign)


@transaction.atomic
def leave(member: Membership) -> None:
    member = lock_membership(member)
    if member.is_the_gm:
        raise Refusal("A campaign needs its GM. Hand it over first, or delete it.")
    revoke_what_a_gm_knew(member)
    member.delete()
    touch(member.campaign)


def _someone_else(member: Membership, member_id: str) -> Membership:
    try:
        return member.campaign.memberships.exclude(pk=member.pk).get(pk=member_id)
    except Membership.DoesNotExist:
        raise Refusal("Choose someone else who is in this campaign.") from None


def revoke_what_a_gm_knew(member: Membership) -> None:
    """Stop the links that a former GM could still use.

    A GM can read every share link, and could go on watching through them.
    """
    if member.is_gm:
        ShareLink.objects.filter(character__campaign=member.campaign_id).delete()


def _give_role(member: Membership, role: Role) -> None:
    member.role = role
    member.save(update_fields=["role"])
