from django.conf import settings
from django.core import signing
from django.urls import reverse

from campaigns.models import Membership


def link_to(name: str, argument: str) -> str:
    return settings.SITE_URL + reverse(name, args=[argument])


def stop_link(member: Membership) -> str:
    """Make the link that stops a member's emails.

    It never expires, and can do nothing but stop one campaign's emails to one person.
    """
    return link_to("stop_emails", _signer().sign(member.pk))


def member_of_stop_link(token: str) -> Membership | None:
    try:
        member_id = _signer().unsign(token)
    except signing.BadSignature:
        return None
    return Membership.objects.select_related("campaign").filter(pk=member_id).first()


def _signer() -> signing.Signer:
    return signing.Signer(sep=".", salt="stop emails")
