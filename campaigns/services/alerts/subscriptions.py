"""What each person chooses to hear, and the campaign's webhook."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.models import Alert, Dispatch, Membership, Subscription, Topic, User, Webhook
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock
from campaigns.sheets.alerts.facts import WebhookSet, dump_facts
from campaigns.sheets.alerts.inbox import alerts_of

ALERTS_KEPT_FOR = timedelta(days=90)


@transaction.atomic
def choose(member: Membership, muted_in_app: list[str], muted_by_email: list[str]) -> None:
    lock(member, gm_only=False, archived_too=True)
    defaults = {"muted_in_app": muted_in_app, "muted_by_email": muted_by_email}
    Subscription.objects.update_or_create(member_id=member.pk, defaults=defaults)


@transaction.atomic
def stop_emails(member: Membership) -> None:
    """Stop a member's emails, and those that are waiting to be sent too."""
    Subscription.objects.update_or_create(member=member, defaults={"muted_by_email": Topic.values})
    Dispatch.objects.filter(member=member).delete()


@transaction.atomic
def set_webhook(member: Membership, address: str, muted: Collection[str]) -> None:
    """Set the campaign's webhook and its topics.

    With no address it keeps the one it has. A new one is greeted, to show that it works.
    """
    campaign = lock(member).campaign
    if address:
        Webhook(campaign=campaign, address=address, muted=sorted(muted)).save()
        campaign.outbox.filter(member=None).update(due_at=timezone.now(), tries=0)
        campaign.outbox.create(facts=dump_facts([WebhookSet()]))
    elif not Webhook.objects.filter(campaign=campaign).update(muted=sorted(muted)):
        raise Refusal("Paste the webhook’s address.", "address")


@transaction.atomic
def remove_webhook(member: Membership) -> None:
    campaign = lock(member, archived_too=True).campaign
    Webhook.objects.filter(campaign=campaign).delete()
    campaign.outbox.filter(member=None).delete()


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
    Alert.objects.filter(made_at__lt=timezone.now() - ALERTS_KEPT_FOR).delete()
