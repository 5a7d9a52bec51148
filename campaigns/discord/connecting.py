"""Setting and removing a campaign's webhooks."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaigns.models import (
    Campaign,
    Membership,
)
from campaigns.services.alerts.digests import place_bookmark
from campaigns.services.alerts.gathering import start_gathering
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock
from campaigns.sheets.alerts.channels import parties_apart, party_heard_by
from campaigns.sheets.alerts.facts import WebhookSet, dump_facts
from campaigns.sheets.visibility import Viewer, Visibility
from rules import storage

# What a GM chooses for all of a campaign's channels at once.
_CHOICES = ("muted", "keeps_status", "digest_hour", "open_to_players")


@transaction.atomic
def set_webhook(
    member: Membership,
    address: str,
    muted: Collection[str],
    *,
    keeps_status: bool = False,
    digest_hour: int | None = None,
    open_to_players: bool = False,
) -> None:
    """Set the campaign's main webhook, and what all its channels get.

    With no address it keeps the one it has. A new one is greeted, to show that it works.
    """
    campaign = lock(member).campaign
    if address:
        _connect(campaign, "", address)
    elif not campaign.webhooks.exists():
        raise Refusal("Paste the webhook’s address.", "address")
    campaign.webhooks.filter(digest_hour=None).update(bookmarks={})
    campaign.webhooks.update(
        muted=sorted(muted),
        keeps_status=keeps_status,
        digest_hour=digest_hour,
        open_to_players=open_to_players,
    )
    if not keeps_status:
        campaign.webhooks.update(status_stamp="")
        campaign.outbox.filter(is_status=True).delete()
    _follow(campaign)


@transaction.atomic
def set_party_webhook(member: Membership, party: str, address: str) -> None:
    """Give a party that is apart its own channel, which gets what the main one does."""
    campaign = lock(member).campaign
    if not (choices := campaign.webhooks.filter(party="").values(*_CHOICES).first()):
        raise Refusal("Set the campaign’s own webhook first.")
    if party not in (each.id for each in parties_apart(storage.load(campaign.state))):
        raise Refusal("That party is no longer apart.")
    _connect(campaign, party, address)
    campaign.webhooks.filter(party=party).update(**choices)
    _follow(campaign)


@transaction.atomic
def remove_webhook(member: Membership, party: str = "") -> None:
    """Remove a party's webhook, or the main one and with it all others."""
    campaign = lock(member, archived_too=True).campaign
    webhooks, waiting = campaign.webhooks.all(), campaign.outbox.filter(member=None)
    if party:
        webhooks, waiting = webhooks.filter(party=party), waiting.filter(channel=party)
    webhooks.delete()
    waiting.delete()


def _connect(campaign: Campaign, party: str, address: str) -> None:
    campaign.webhooks.filter(party=party).delete()
    campaign.webhooks.create(party=party, address=address)
    campaign.outbox.filter(member=None, channel=party).update(due_at=timezone.now(), tries=0)
    campaign.outbox.create(channel=party, facts=dump_facts([WebhookSet()]))


def _follow(campaign: Campaign) -> None:
    """Have each new digest begin from this moment."""
    for webhook in campaign.webhooks.filter(digest_hour__isnull=False):
        visibility = Visibility(Viewer(campaign, party=webhook.party or None))
        if party_state := party_heard_by(webhook, visibility.campaign_state):
            place_bookmark(webhook, visibility, party_state)
            webhook.save(update_fields=["bookmarks"])
    if campaign.webhooks.filter(Q(keeps_status=True) | Q(digest_hour__isnull=False)).exists():
        start_gathering(campaign)
