"""Who hears of a campaign, and writing to them in the transaction of the change."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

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
)
from campaigns.sheets.alerts.facts import AlertFact, dump_facts, load_facts, unmuted
from campaigns.sheets.alerts.wording import Wording
from campaigns.sheets.records import CampaignRecords
from campaigns.sheets.visibility import Viewer, Visibility


class Recipient(Protocol):
    def visibility(self, records: CampaignRecords) -> Visibility | None:
        """Give what they may know, unless they hear nothing just now."""

    def tell(self, facts: Sequence[AlertFact]) -> None: ...


@dataclass(frozen=True)
class MemberRecipient:
    member: Membership
    has_email: bool

    def visibility(self, records: CampaignRecords) -> Visibility:
        member = self.member
        viewer = Viewer(records.campaign, member.is_gm, member.pk, zone=member.user.zone)
        return Visibility(viewer, records)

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


_further_recipients: list[Callable[[Campaign], Iterable[Recipient]]] = []


def add_recipients(find: Callable[[Campaign], Iterable[Recipient]]) -> None:
    """Have alerts go also to whom `find` gives. It is called under the campaign's lock."""
    _further_recipients.append(find)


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
    further = (each for find in _further_recipients for each in find(campaign))
    return [*people_of(campaign), *further]


def tell_gms(campaign: Campaign, *facts: AlertFact) -> None:
    for person in people_of(campaign):
        if person.member.is_gm:
            person.tell(facts)


def word_dispatch(dispatch: Dispatch, reader: Visibility) -> list[str]:
    """Give its lines as its receiver may read them now, which may be none."""
    if dispatch.text:
        return dispatch.text.splitlines()
    facts = load_facts(dispatch.facts)
    return Wording(reader, facts).lines(facts)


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
