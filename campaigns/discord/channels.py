"""A campaign's channels, and whose news each of them may hear."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.models import Campaign, Dispatch, Webhook
from campaigns.services.alerts.digests import played_parties
from campaigns.sheets.alerts.facts import AlertFact, dump_facts, unmuted
from campaigns.sheets.records import CampaignRecords
from campaigns.sheets.visibility import Viewer, Visibility
from rules import storage
from rules.party import CampaignState, PartyState

# What a GM chooses for all of a campaign's channels at once.
_CHOICES = ("muted", "keeps_status", "digest_hour", "open_to_players")


def parties_apart(campaign_state: CampaignState) -> list[PartyState]:
    """List the parties that have player characters, if there are several."""
    played = played_parties(campaign_state)
    return played if len(played) > 1 else []


def party_heard_by(webhook: Webhook, campaign_state: CampaignState) -> PartyState | None:
    """Find the party that a channel hears of just now.

    While the players are apart, nothing is known to all of them, and each party's own takes over.
    """
    apart = parties_apart(campaign_state)
    if webhook.party:
        return next((each for each in apart if each.id == webhook.party), None)
    return None if apart else (played_parties(campaign_state) or campaign_state.live)[0]


def visibility_of(webhook: Webhook, records: CampaignRecords) -> Visibility | None:
    """Give what a channel may know, unless it hears of no party just now."""
    heard = party_heard_by(webhook, records.campaign_state)
    return Visibility(Viewer(records.campaign, party=heard.id), records) if heard else None


def channel_of(campaign: Campaign, campaign_state: CampaignState, party: str) -> Webhook | None:
    """Find the working channel that hears of a party."""
    for webhook in campaign.webhooks.filter(dead=False):
        if (heard := party_heard_by(webhook, campaign_state)) and heard.id == party:
            return webhook
    return None


def open_channels(campaign: Campaign) -> list[Webhook]:
    """List the working channels, the main one first. Call it under the campaign's lock.

    Where the GM has chosen so, a party that is apart with no channel gets the main one's address.
    """
    webhooks = list(campaign.webhooks.order_by("party"))
    if webhooks and (main := webhooks[0]).shares_splits and not main.dead:
        served = {each.party for each in webhooks}
        apart = parties_apart(storage.load(campaign.state))
        webhooks += [add_channel(main, w.id, main.address) for w in apart if w.id not in served]
    return [each for each in webhooks if not each.dead]


def add_channel(main: Webhook, party: str, address: str) -> Webhook:
    """Give a party a channel like the main one. Its digests take up where that one's left off."""
    inherited = {name: getattr(main, name) for name in (*_CHOICES, "bookmarks", "campaign_id")}
    return Webhook.objects.create(party=party, address=address, **inherited)


@dataclass(frozen=True)
class ChannelRecipient:
    webhook: Webhook

    def visibility(self, records: CampaignRecords) -> Visibility | None:
        return visibility_of(self.webhook, records)

    def tell(self, facts: Sequence[AlertFact]) -> None:
        if wanted := unmuted(facts, self.webhook.muted):
            Dispatch.objects.create(
                campaign_id=self.webhook.campaign_id,
                channel=self.webhook.party,
                facts=dump_facts(wanted),
            )


def channels_to_alert(campaign: Campaign) -> list[ChannelRecipient]:
    return [ChannelRecipient(each) for each in open_channels(campaign)]
