"""Whose news each of a campaign's channels may hear."""

from campaigns.models import Campaign, Webhook
from rules.party import CampaignState, PartyState


def parties_apart(campaign_state: CampaignState) -> list[PartyState]:
    """List the parties that have player characters, if any of those has left the first."""
    live = campaign_state.live
    played = [each for each in live if any(not body.scores.npc for body in each.bodies.values())]
    return played if any(each is not live[0] for each in played) else []


def party_heard_by(webhook: Webhook, campaign_state: CampaignState) -> PartyState | None:
    """Find the party that a channel hears of just now.

    While the players are apart, nothing is known to all of them, and each party's own takes over.
    """
    apart = parties_apart(campaign_state)
    if webhook.party:
        return next((each for each in apart if each.id == webhook.party), None)
    return None if apart else campaign_state.live[0]


def channel_of(campaign: Campaign, campaign_state: CampaignState, party: str) -> Webhook | None:
    """Find the working channel that hears of a party."""
    for webhook in campaign.webhooks.filter(dead=False):
        if (heard := party_heard_by(webhook, campaign_state)) and heard.id == party:
            return webhook
    return None
