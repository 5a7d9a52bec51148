"""A player takes a character who has none."""

from campaigns.models import Membership
from campaigns.services.characters.editing import change_hands
from campaigns.services.clock.settling import open_campaign
from campaigns.services.errors import Refusal
from campaigns.sheets.characters.claiming import claimable
from campaigns.sheets.visibility import Viewer, Visibility


def claim_character(member: Membership, who: str) -> None:
    """One refusal serves for every cause, so that none can betray a hidden character."""
    with open_campaign(member, gm_only=False) as locked:
        visibility = Visibility(Viewer(locked.campaign, locked.by_gm, member.pk))
        if who in visibility.own:  # a second click
            return
        if who not in claimable(visibility):
            raise Refusal("You cannot claim that character now. Ask your GM for one.")
        change_hands(locked, who, member)
        locked.campaign.characters.filter(key=who).update(player=member)
