"""A new site has no password to guess: its owner comes in by a link that works once."""

from django.db import transaction
from django.urls import reverse

from campaigns.models import OwnerInvitation, User
from campaigns.services.errors import Refusal


def first_account_path() -> str | None:
    """The link's path, the same until it is used; None once the site has an owner."""
    if _has_owner():
        return None
    invitation, _ = OwnerInvitation.objects.get_or_create(pk=1)
    return reverse("first_account", args=[invitation.token])


def is_unclaimed(token: str) -> bool:
    return not _has_owner() and OwnerInvitation.objects.filter(token=token).exists()


@transaction.atomic
def claim_site(user: User, token: str) -> None:
    deleted, _ = OwnerInvitation.objects.filter(token=token).delete()
    if not deleted or _has_owner():
        raise Refusal("This link has been used. Ask the site's owner for an invitation.")
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])


def _has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()
