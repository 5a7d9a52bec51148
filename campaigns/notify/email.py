from smtplib import SMTPDataError, SMTPRecipientsRefused
from textwrap import shorten

from django.conf import settings
from django.core.mail import EmailMessage

from campaigns.models import Campaign, Membership
from campaigns.notify.links import link_to, stop_link
from campaigns.services.alerts.delivering import DeliveryError, RejectedError
from campaigns.sheets.campaign.names import campaign_names

_LONGEST_SUBJECT = 160
_PERMANENT = 500  # SMTP's codes from here up


def send(address: str, member: Membership, campaign: Campaign, lines: list[str]) -> None:
    try:
        _compose(address, member, campaign, lines).send()
    except SMTPRecipientsRefused as refusal:
        code, _ = next(iter(refusal.recipients.values()))
        raise _refused("recipient", code) from None
    except SMTPDataError as refusal:
        raise _refused("message", refusal.smtp_code) from None
    except ValueError:
        raise RejectedError("The sender's or the recipient's address is malformed.") from None
    except OSError as error:
        # A refused password or sender is among these: the operator can mend it, so mail waits.
        raise DeliveryError(f"The mail server failed: {type(error).__name__}.") from None


def _refused(what: str, code: int) -> DeliveryError:
    sort = RejectedError if code >= _PERMANENT else DeliveryError
    return sort(f"The mail server refused the {what} with {code}.")


def _compose(
    address: str, member: Membership, campaign: Campaign, lines: list[str]
) -> EmailMessage:
    name = campaign_names(member.user_id).get(campaign.id, campaign.name)
    # Mail programs decode "=?...?=" in a header, which would let a name hold a line break.
    headline = f"{name}: {lines[0]}".replace("=?", "= ?")
    subject = shorten(settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + headline, _LONGEST_SUBJECT)
    footer = [
        f"Open the campaign: {link_to('board', campaign.id)}",
        f"Choose your alerts: {link_to('alert_settings', campaign.id)}",
        f"Stop these emails: {stop_link(member)}",
    ]
    headers = {
        "List-Unsubscribe": f"<{stop_link(member)}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(
        subject, "\n".join([*lines, "", *footer, ""]), to=[address], headers=headers
    )
