"""Who hears of a campaign, and writing to them in the transaction of the change."""

from collections.abc import Sequence
from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet

from campaigns.models import (
    Alert,
    Campaign,
    Dispatch,
    Membership,
    Subscription,
    Topic,
    User,
    Webhook,
)
from campaigns.sheets.alerts.facts import Fact, dump_facts, load_facts, unmuted
from campaigns.sheets.alerts.wording import Wording
from campaigns.sheets.sight import Sight, Viewer


@dataclass(frozen=True)
class Person:
    seat: Membership
    has_email: bool

    def sight(self, campaign: Campaign) -> Sight:
        seat = self.seat
        return Sight(Viewer(campaign, seat.is_gm, seat.pk, zone=seat.user.zone))

    def tell(self, facts: Sequence[Fact]) -> None:
        seat, choices = self.seat, subscription_of(self.seat)
        if wanted := unmuted(facts, choices.muted_in_app):
            Alert.objects.create(seat=seat, facts=dump_facts(wanted))
            User.objects.filter(pk=seat.user_id).update(has_unread_alerts=True)
        emailed = self.has_email and not set(choices.muted_by_email) >= set(Topic)
        if emailed and (wanted := unmuted(facts, choices.muted_by_email)):
            Dispatch.objects.create(
                campaign_id=seat.campaign_id, seat=seat, facts=dump_facts(wanted)
            )


@dataclass(frozen=True)
class Channel:
    webhook: Webhook

    def sight(self, campaign: Campaign) -> Sight | None:
        """While the players are apart, nothing is known to all of them."""
        public = Sight(Viewer(campaign))
        elsewhere = (w for w in public.saga.live if w.id != public.world().id)
        apart = any(not body.scores.npc for w in elsewhere for body in public.bodies(w))
        return None if apart else public

    def tell(self, facts: Sequence[Fact]) -> None:
        if wanted := unmuted(facts, self.webhook.muted):
            Dispatch.objects.create(campaign_id=self.webhook.campaign_id, facts=dump_facts(wanted))


Recipient = Person | Channel


def people_of(campaign: Campaign) -> list[Person]:
    """In one order everywhere, so that two campaigns never wait for each other's users."""
    seats = campaign.memberships.select_related("user", "subscription").order_by("user")
    confirmed = Exists(confirmed_addresses().filter(user=OuterRef("user")))
    return [Person(seat, seat.has_email) for seat in seats.annotate(has_email=confirmed)]


def everyone_in(campaign: Campaign) -> list[Recipient]:
    webhooks = Webhook.objects.filter(campaign=campaign, dead=False)
    return [*people_of(campaign), *map(Channel, webhooks)]


def tell_gms(campaign: Campaign, fact: Fact) -> None:
    for person in people_of(campaign):
        if person.seat.is_gm:
            person.tell([fact])


def word_dispatch(dispatch: Dispatch) -> list[str]:
    """Its lines as its receiver may read them now, which may be none."""
    viewer = Viewer.of(dispatch.seat) if dispatch.seat else Viewer(dispatch.campaign)
    facts = load_facts(dispatch.facts)
    return Wording(Sight(viewer), facts).lines(facts)


def subscription_of(seat: Membership) -> Subscription:
    return getattr(seat, "subscription", None) or Subscription(seat_id=seat.pk)


def confirmed_addresses() -> QuerySet[EmailAddress]:
    """An unconfirmed address may be a stranger's, and alerts can hold the GM's secrets."""
    addresses: QuerySet[EmailAddress] = EmailAddress.objects.filter(
        verified=True, primary=True, user__is_active=True
    )
    return addresses if settings.SENDS_EMAIL else addresses.none()
