"""Setting and removing a campaign's webhooks."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from campaigns.discord.channels import add_channel, open_channels, parties_apart, visibility_of
from campaigns.models import Campaign, Membership
from campaigns.services.alerts.digests import place_bookmark
from campaigns.services.alerts.gathering import start_gathering
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock
from campaigns.sheets.alerts.facts import WebhookSet, dump_facts
from campaigns.sheets.records import CampaignRecords
from rules import storage


@transaction.atomic
def set_webhook(
    member: Membership,
    address: str,
    muted: Collection[str],
    *,
    keeps_status: bool = False,
    digest_hour: int | None = None,
    open_to_players: bool = False,
    shares_splits: bool = False,
) -> None:
    """Set the campaign's main webhook, and what all its channels get.

    With no address it keeps the one it has. A new one is greeted, to show that it works.
    """
    campaign = lock(member).campaign
    main = campaign.webhooks.filter(party="")
    if not (address or main.exists()):
        raise Refusal("Paste the webhook’s address.", "address")
    if address or not shares_splits:
        lent = main.filter(shares_splits=True).values("address")
        for borrower in campaign.webhooks.filter(address__in=lent).exclude(party=""):
            _remove(campaign, borrower.party)
    if address:
        main.delete()
        campaign.webhooks.create(address=address)
        _greet(campaign, "")
    main.update(shares_splits=shares_splits)
    campaign.webhooks.filter(digest_hour=None).update(bookmarks={})
    campaign.webhooks.update(
        muted=sorted(muted),
        keeps_status=keeps_status,
        digest_hour=digest_hour,
        open_to_players=open_to_players,
    )
    if not keeps_status:
        campaign.outbox.filter(is_status=True).delete()
    _follow(campaign)


@transaction.atomic
def set_party_webhook(member: Membership, party: str, address: str) -> None:
    """Give a party that is apart its own channel, which gets what the main one does."""
    campaign = lock(member).campaign
    if not (main := campaign.webhooks.filter(party="").first()):
        raise Refusal("Set the campaign’s own webhook first.")
    if party not in (each.id for each in parties_apart(storage.load(campaign.state))):
        raise Refusal("That party is no longer apart.")
    campaign.webhooks.filter(party=party).delete()
    add_channel(main, party, address)
    _greet(campaign, party)
    _follow(campaign)


@transaction.atomic
def remove_webhook(member: Membership, party: str = "") -> None:
    """Remove a party's webhook, or the main one and with it all others."""
    campaign = lock(member, archived_too=True).campaign
    _remove(campaign, party)
    _follow(campaign)


def _remove(campaign: Campaign, party: str) -> None:
    webhooks, waiting = campaign.webhooks.all(), campaign.outbox.filter(member=None)
    if party:
        webhooks, waiting = webhooks.filter(party=party), waiting.filter(channel=party)
    webhooks.delete()
    waiting.delete()


def _greet(campaign: Campaign, party: str) -> None:
    """Greet a new address, after whatever was waiting for the old one."""
    campaign.outbox.filter(member=None, channel=party).update(due_at=timezone.now(), tries=0)
    campaign.outbox.create(channel=party, facts=dump_facts([WebhookSet()]))


def _follow(campaign: Campaign) -> None:
    """Have the next round look at the campaign, and each new digest begin from this moment."""
    webhooks, records = open_channels(campaign), CampaignRecords(campaign)
    for webhook in webhooks:
        if webhook.digest_hour is not None and (visibility := visibility_of(webhook, records)):
            place_bookmark(webhook, visibility, visibility.party_state())
            webhook.save(update_fields=["bookmarks"])
    if any(each.keeps_status or each.digest_hour is not None for each in webhooks):
        start_gathering(campaign)
