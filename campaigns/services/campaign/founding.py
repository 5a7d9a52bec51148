from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from django.db import transaction

from campaigns.models import Campaign, Membership, Role, User
from campaigns.models.keys import new_key
from campaigns.profiles import profile_of
from campaigns.services.campaign.switching import fit_to_ruleset
from campaigns.services.clock.settling import open_campaign
from campaigns.services.errors import Refusal
from campaigns.services.history.replaying import replay_from
from campaigns.services.history.rewriting import Rewrite
from campaigns.services.storing import checkpoint_of
from rules import storage
from rules.events import Audience, Kind

MOST_CAMPAIGNS = 200
_PREPARATIONS = ("arrive", "set", "retire", "return", "house_rules", "note", "order")
_HARMS = (Kind.HARMED, Kind.DAMAGED)


@transaction.atomic
def found_campaign(gm: User, campaign: Campaign, party: str | None = None) -> Membership:
    """Save a new campaign, with `gm` in charge and one empty party."""
    check_room_for_campaign(gm)
    party = party or new_key()
    campaign_state = storage.first_state(party, campaign.ruleset)
    campaign.state = storage.dump(campaign_state)
    _follow_defaults(campaign, {})
    campaign.save()
    campaign.parties.create(key=party)
    checkpoint_of(campaign, campaign_state, 0).save()
    return campaign.memberships.create(user=gm, role=Role.GM)


def _follow_defaults(campaign: Campaign, former: Mapping[str, Any]) -> set[str]:
    """Give its ruleset's defaults to the settings that still have the `former` ones; name them."""
    usual, own = Campaign(), profile_of(campaign.ruleset).defaults
    names = {*former, *own}
    for name in names:
        if getattr(campaign, name) == former.get(name, getattr(usual, name)):
            setattr(campaign, name, deepcopy(own.get(name, getattr(usual, name))))
    return names


def check_room_for_campaign(gm: User) -> None:
    if gm.memberships.filter(role=Role.GM, campaign__deleted_at=None).count() >= MOST_CAMPAIGNS:
        raise Refusal(f"You can run {MOST_CAMPAIGNS} campaigns. Delete one or hand it over first.")


def play_has_begun(campaign: Campaign) -> bool:
    """Say whether play has begun.

    By what the players could know: a secret prepared by the GM does not begin it.
    """
    party_states = {
        party_state.id: party_state
        for party_state in storage.load(campaign.state).live
        if not party_state.unseen
    }
    if any(party_state.now for party_state in party_states.values()):
        return True
    if campaign.parties.filter(key__in=party_states).exclude(anchor_real=None).exists():
        return True
    return campaign.journal.filter(kind__in=_HARMS, audience__lt=Audience.GM).exists()


def ruleset_is_fixed(campaign: Campaign) -> bool:
    return play_has_begun(campaign) or campaign.actions.exclude(do__in=_PREPARATIONS).exists()


def change_ruleset(member: Membership, ruleset: str) -> None:
    with open_campaign(member) as locked:
        campaign = locked.campaign
        if ruleset == campaign.ruleset:
            return
        if ruleset_is_fixed(campaign):
            raise Refusal("Play has begun, so the ruleset is fixed.", "ruleset")
        former, campaign.ruleset = campaign.ruleset, ruleset
        followed = _follow_defaults(campaign, profile_of(former).defaults)
        campaign.save(update_fields=["ruleset", *followed])
        fit_to_ruleset(campaign, former)
        campaign.checkpoints.all().delete()
        beginning = checkpoint_of(campaign, storage.first_state(locked.party().key, ruleset), 0)
        beginning.save()
        Rewrite(replay_from(campaign, beginning)).store(locked)
