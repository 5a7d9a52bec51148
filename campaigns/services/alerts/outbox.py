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
from campaigns.sheets.alerts.channels import party_heard_by
from campaigns.sheets.alerts.facts import AlertFact, dump_facts, load_facts, unmuted
from campaigns.sheets.alerts.wording import Wording
from campaigns.sheets.visibility import Viewer, Visibility


@dataclass(frozen=True)
class MemberRecipient:
    member: Membership
    has_email: bool

    def visibility(self, campaign: Campaign) -> Visibility:
        member = self.member
        return Visibility(Viewer(campaign, member.is_gm, member.pk, zone=member.user.zone))

    def tell(self, facts: Sequence[AlertFact]) -> None:
        member, choices = self.member, subscription_of(self.member)
        if wanted := unmuted(facts, choices.muted_in_app):
            Alert.objects.create(member=member, facts=dump_facts(wanted))
            User.objects.filter(pk=member.user_id).update(has_unread_alerts=True)
        emailed = self.has_email and not set(choices.muted_by_email) >= set(Topic)
        if emailed and (wanted := unmuted(facts, choices.muted_by_email)):
            Dispatch.objects.create(
                campaign_id=member.campaign_id, member=member, facts=dump_facts(wanted)
            )


@dataclass(frozen=True)
class ChannelRecipient:
    webhook: Webhook

    def visibility(self, campaign: Campaign) -> Visibility | None:
        """Give what the channel may know, unless it is silent just now."""
        public = Visibility(Viewer(campaign, party=self.webhook.party or None))
        return public if party_heard_by(self.webhook, public.campaign_state) else None

    def tell(self, facts: Sequence[AlertFact]) -> None:
        if wanted := unmuted(facts, self.webhook.muted):
            Dispatch.objects.create(
                campaign_id=self.webhook.campaign_id,
                channel=self.webhook.party,
                facts=dump_facts(wanted),
            )


Recipient = MemberRecipient | ChannelRecipient


def people_of(campaign: Campaign) -> list[MemberRecipient]:
    """List a campaign's members.

    In one order everywhere, so that two campaigns never wait for each other's users.
    """
    members = campaign.memberships.select_related("user", "subscription").order_by("user")
    confirmed = Exists(confirmed_addresses().filter(user=OuterRef("user")))
    return [
        MemberRecipient(member, member.has_email)
        for member in members.annotate(has_email=confirmed)
    ]


def everyone_in(campaign: Campaign) -> list[Recipient]:
    webhooks = Webhook.objects.filter(campaign=campaign, dead=False)
    return [*people_of(campaign), *map(ChannelRecipient, webhooks)]


def tell_gms(campaign: Campaign, fact: AlertFact) -> None:
    for person in people_of(campaign):
        if person.member.is_gm:
            person.tell([fact])


def word_dispatch(dispatch: Dispatch) -> list[str]:
    """Give its lines as its receiver may read them now, which may be none."""
    if dispatch.text:
        return dispatch.text.splitlines()
    facts = load_facts(dispatch.facts)
    return Wording(reader_of(dispatch), facts).lines(facts)


def reader_of(dispatch: Dispatch) -> Visibility:
    if dispatch.member:
        return Visibility(Viewer.of(dispatch.member))
    return Visibility(Viewer(dispatch.campaign, party=dispatch.channel or None))


def subscription_of(member: Membership) -> Subscription:
    return getattr(member, "subscription", None) or Subscription(member_id=member.pk)


def confirmed_addresses() -> QuerySet[EmailAddress]:
    """Find the email addresses that have been confirmed.

    An unconfirmed address may be a stranger's, and alerts can hold the GM's secrets.
    """
    addresses: QuerySet[EmailAddress] = EmailAddress.objects.filter(
        verified=True, primary=True, user__is_active=True
    )
    return addresses if settings.SENDS_EMAIL else addresses.none()
