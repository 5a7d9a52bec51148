"""The one lock. Every write to a campaign takes it first, inside a transaction."""

from typing import TypeVar

from django.db.models import F, Model, QuerySet

from campaigns.models import Campaign, Membership
from campaigns.services.errors import NotAllowed, Refusal

Row = TypeVar("Row", bound=Model)


def lock(member: Membership, *, gm_only: bool = True, archived_too: bool = False) -> Membership:
    """Lock the member's campaign, and return both as they now stand."""
    locked = Membership.objects.select_related("campaign").select_for_update(of=["campaign"])
    current = _one(locked, member.pk)
    if current is None or current.campaign.deleted_at:
        raise NotAllowed("You are no longer in this campaign.")
    if gm_only and not current.is_gm:
        raise NotAllowed("Only a GM can do this.")
    if current.campaign.archived_at and not archived_too:
        raise Refusal("This campaign is archived. Its GM can reopen it in the settings.")
    return current


def lock_campaign(campaign_id: str) -> Campaign | None:
    """Lock a campaign for a write that no member makes, such as the clock's or a newcomer's."""
    return _one(Campaign.objects.select_for_update(), campaign_id)


def lock_as_the_gm(member: Membership) -> Membership:
    """The lock, for what a co-GM may not do. All of it can be done to an archived campaign."""
    member = lock_membership(member)
    if not member.is_the_gm:
        raise NotAllowed("Only the campaign's GM can do this.")
    return member


def lock_membership(member: Membership) -> Membership:
    """The lock, for a change to who sits at the table."""
    # After waiting for a lock, PostgreSQL rereads the campaign but not the member joined to it.
    # With the role of a moment ago, an heir could leave the campaign without a GM.
    lock(member, gm_only=False, archived_too=True)
    return lock(member, gm_only=False, archived_too=True)


def touch(campaign: Campaign) -> None:
    """Have open pages look again, after a change made beside the log."""
    Campaign.objects.filter(pk=campaign.pk).update(revision=F("revision") + 1)


def _one(rows: QuerySet[Row], key: str) -> Row | None:
    """Quicker than `first`, whose ordering is a good part of the cost of a write."""
    return next(iter(rows.filter(pk=key)), None)
