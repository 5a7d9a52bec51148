"""What the settings show of a campaign's webhooks."""

from typing import NamedTuple
from urllib.parse import urlsplit

from campaigns.discord.channels import parties_apart
from campaigns.models import Campaign
from campaigns.sheets.visibility import Viewer, Visibility


class WebhookSheet(NamedTuple):
    host: str  # all that is ever shown of its address
    muted: list[str]
    trouble: str
    dead: bool
    waiting: int
    keeps_status: bool
    digest_hour: int | None
    open_to_players: bool
    shares_splits: bool
    borrowed: bool  # it is a party's, and has the main channel's address


class PartyChannelSheet(NamedTuple):
    party: str
    name: str
    webhook: WebhookSheet | None


def webhook_sheet(campaign: Campaign, party: str = "") -> WebhookSheet | None:
    if not (webhook := campaign.webhooks.filter(party=party).first()):
        return None
    lenders = campaign.webhooks.filter(shares_splits=True)
    return WebhookSheet(
        host=urlsplit(webhook.address).hostname or "",
        muted=webhook.muted,
        trouble=webhook.trouble,
        dead=webhook.dead,
        waiting=campaign.outbox.filter(member=None, channel=party).count(),
        keeps_status=webhook.keeps_status,
        digest_hour=webhook.digest_hour,
        open_to_players=webhook.open_to_players,
        shares_splits=webhook.shares_splits,
        borrowed=bool(party) and lenders.filter(address=webhook.address).exists(),
    )


def party_channel_sheets(campaign: Campaign) -> list[PartyChannelSheet]:
    """List the parties that are apart, for a GM to give each a channel."""
    visibility = Visibility(Viewer(campaign, is_gm=True))
    return [
        PartyChannelSheet(each.id, visibility.party_name(each.id), webhook_sheet(campaign, each.id))
        for each in parties_apart(visibility.campaign_state)
    ]
