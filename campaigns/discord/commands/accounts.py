"""Linking a person on Discord to a user, by a one-time link that only that person is shown."""

from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.discord.commands.interactions import DiscordUser
from campaigns.models import DiscordAccount, LinkOffer, Subscription, User
from campaigns.models.keys import new_secret
from campaigns.services.errors import Refusal

LINK_MINUTES = 15


def account_of(sender: DiscordUser) -> DiscordAccount | None:
    accounts = DiscordAccount.objects.select_related("user")
    return accounts.filter(discord_id=sender.id, user__is_active=True).first()


def offer_link(sender: DiscordUser) -> str:
    """Make the secret of a link, which takes the place of their last."""
    secret = new_secret()
    LinkOffer.objects.exclude(_is_fresh()).delete()
    fields = {"name": sender.username, "digest": _digest(secret), "made_at": timezone.now()}
    LinkOffer.objects.update_or_create(discord_id=sender.id, defaults=fields)
    return secret


def open_offers(secret: str) -> QuerySet[LinkOffer]:
    return LinkOffer.objects.filter(_is_fresh(), digest=_digest(secret))


@transaction.atomic
def link(user: User, secret: str) -> None:
    """Use up a link. Each side has one link at most, so any earlier one of either is undone."""
    offer = open_offers(secret).select_for_update().first()
    if offer is None:
        raise Refusal("This link has been used, or has expired.")
    earlier = DiscordAccount.objects.filter(Q(user=user) | Q(discord_id=offer.discord_id))
    _undo(earlier.exclude(user=user, discord_id=offer.discord_id))
    DiscordAccount.objects.update_or_create(
        {"name": offer.name}, user=user, discord_id=offer.discord_id
    )
    offer.delete()


@transaction.atomic
def unlink(user: User) -> None:
    _undo(DiscordAccount.objects.filter(user=user))


def _undo(links: QuerySet[DiscordAccount]) -> None:
    """Delete links, and stop their users' campaigns from mentioning those Discord accounts."""
    for each in links:
        asked = Subscription.objects.filter(member__user=each.user_id, mention=each.discord_id)
        asked.update(mention="")
        each.delete()


def _is_fresh() -> Q:
    return Q(made_at__gt=timezone.now() - timedelta(minutes=LINK_MINUTES))


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
