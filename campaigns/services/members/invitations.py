from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.models import Invitation, Membership, User
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock, lock_campaign, touch

MOST_INVITATIONS = 10
MOST_MEMBERS = 200


@transaction.atomic
def invite(member: Membership, lifetime: timedelta) -> Invitation:
    invitations = lock(member).campaign.invitations
    now = timezone.now()
    invitations.filter(expires_at__lte=now).delete()
    if invitations.count() >= MOST_INVITATIONS:
        raise Refusal(f"A campaign can have {MOST_INVITATIONS} links at once. Revoke one first.")
    return invitations.create(expires_at=now + lifetime)


@transaction.atomic
def revoke_invitation(member: Membership, invitation_id: str) -> None:
    lock(member, archived_too=True).campaign.invitations.filter(pk=invitation_id).delete()


@transaction.atomic
def accept_invitation(user: User, invitation: Invitation) -> Membership:
    """Add the user as a player. Someone who already has a member keeps it."""
    campaign = lock_campaign(invitation.campaign_id)
    if not campaign or not Invitation.objects.usable().filter(pk=invitation.pk).exists():
        raise Refusal("This invitation no longer works. Ask the GM for a new one.")
    if campaign.memberships.exclude(user=user).count() >= MOST_MEMBERS:
        raise Refusal(f"This campaign is full: it has {MOST_MEMBERS} people. Ask its GM for room.")
    member, _ = campaign.memberships.get_or_create(user=user)
    touch(campaign)
    return member
