"""What each person chooses to hear."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.models import (
    Alert,
    Dispatch,
    Membership,
    Subscription,
    Topic,
    User,
)
from campaigns.services.alerts.digests import parties_followed, place_bookmark
from campaigns.services.alerts.gathering import start_gathering
from campaigns.services.alerts.outbox import subscription_of
from campaigns.services.locking import lock
from campaigns.services.site.slices import delete_in_slices
from campaigns.sheets.alerts.inbox import alerts_of

ALERTS_KEPT_FOR = timedelta(days=90)


@transaction.atomic
def choose(
    member: Membership,
    muted_in_app: list[str],
    muted_by_email: list[str],
    digest_hour: int | None = None,
    mention: str = "",
) -> None:
    current = lock(member, gm_only=False, archived_too=True)
    choices = current.subscription = subscription_of(current)
    choices.muted_in_app, choices.muted_by_email = muted_in_app, muted_by_email
    starts = choices.digest_hour is None and digest_hour is not None
    choices.digest_hour, choices.mention = digest_hour, mention
    if starts:
        choices.bookmarks = {}
        for visibility, party_state in parties_followed(current, current.campaign):
            place_bookmark(choices, visibility, party_state)
    choices.save()
    if digest_hour is not None:
        start_gathering(current.campaign)


@transaction.atomic
def stop_emails(member: Membership) -> None:
    """Stop a member's emails, and those that are waiting to be sent too."""
    defaults = {"muted_by_email": Topic.values, "digest_hour": None}
    Subscription.objects.update_or_create(member=member, defaults=defaults)
    Dispatch.objects.filter(member=member).delete()


@transaction.atomic
def mark_read(user: User, alert_ids: Collection[int]) -> None:
    # The user's row comes first: an alert that is being written holds it until it can be seen.
    users, unread = User.objects.filter(pk=user.pk), Alert.objects.filter(read=False)
    users.update(has_unread_alerts=False)
    unread.filter(pk__in=alert_ids).update(read=True)
    user.has_unread_alerts = (unread & alerts_of(user)).exists()
    if user.has_unread_alerts:
        users.update(has_unread_alerts=True)


def purge_old_alerts() -> None:
    delete_in_slices(Alert.objects.filter(made_at__lt=timezone.now() - ALERTS_KEPT_FOR))
