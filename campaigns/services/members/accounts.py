from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import transaction

from campaigns.models import Action, Campaign, Correction, JournalEntry, Membership, Role, User
from campaigns.services.campaign.purging import mark_for_purging, purge_campaign
from campaigns.services.errors import Refusal
from campaigns.services.locking import touch
from campaigns.services.members.roles import revoke_what_a_gm_knew

# The admin's history needs a user for each line. Nobody can sign up under this name.
DELETED_ACCOUNT = "a deleted account"


def who_confirmed(address: str) -> User | None:
    """An address that nobody has confirmed may be a stranger's, so it stands for no account."""
    confirmed = EmailAddress.objects.filter(email=address.lower(), verified=True)
    return User.objects.filter(pk__in=confirmed.values("user")).first()


def may_sign_in_as(login: str) -> bool:
    """Whether this is a name or a confirmed address. `createsuperuser` allows an @ in a name."""
    named = User.objects.filter(username__iexact=login)
    return "@" not in login or who_confirmed(login) is not None or named.exists()


def is_only_owner(user: User) -> bool:
    others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk)
    return user.is_superuser and not others.exists()


def set_time_zone(user: User, time_zone: str) -> None:
    user.time_zone = time_zone
    user.save(update_fields=["time_zone"])


def campaigns_that_need(user: User) -> list[Campaign]:
    """Find the campaigns that a user runs for others, who would be left without a GM."""
    run = Campaign.objects.filter(
        memberships__user=user, memberships__role=Role.GM, deleted_at=None
    )
    return list(run.filter(pk__in=Membership.objects.exclude(user=user).values("campaign")))


def delete_account(user: User, *, give_up_site: bool = False) -> None:
    """Delete the user and the campaigns that are theirs alone. Other people's games go on."""
    for campaign in _delete_user(user, give_up_site):
        purge_campaign(campaign)


@transaction.atomic
def _delete_user(user: User, give_up_site: bool) -> list[Campaign]:
    """Returns their campaigns, which are past restoring, but too large for this transaction."""
    members = user.memberships.select_related("campaign").order_by("campaign_id")
    locked = list(members.select_for_update(of=["campaign"]))
    if needed := campaigns_that_need(user):
        raise Refusal(f"Others play in {needed[0]}. Hand it over or delete it first.")
    if is_only_owner(user) and not give_up_site:
        raise Refusal("Tick this to delete the site’s only owner.", "give_up_site")
    for member in locked:
        revoke_what_a_gm_knew(member)
        touch(member.campaign)
    theirs = [member.campaign for member in locked if member.is_the_gm]
    mark_for_purging(theirs)
    _unsign(user)
    user.delete()
    return theirs


def _unsign(user: User) -> None:
    """What they did stands without their name, which a stranger may take next."""
    Action.objects.filter(author=user).update(signed="")
    corrections = Correction.objects.filter(author=user)
    for correction in corrections.select_related("action"):
        action, signed_caption = correction.action, correction.caption
        correction.signed = ""
        lines = JournalEntry.objects.filter(campaign=action.campaign_id, action=action.key)
        lines.filter(struck=signed_caption).update(struck=correction.caption)
    corrections.update(signed="")
    catalog_history = LogEntry.objects.filter(user=user)
    if catalog_history.exists():
        locked_out = {"is_active": False, "password": make_password(None)}
        stand_in, _ = User.objects.get_or_create(username=DELETED_ACCOUNT, defaults=locked_out)
        catalog_history.update(user=stand_in)
