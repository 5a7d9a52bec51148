"""What an email address may do before it is confirmed, and the pages that mail it a link."""

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.urls import reverse

from tests.alerts.helpers import confirm_email
from tests.members.helpers import sign_in, signed_in_as
from tests.support.processes import free_port

SEND_AGAIN = {"email": "gwen@example.com", "action_send": ""}


def ask_for_reset(client, address):
    return client.post(reverse("account_reset_password"), {"email": address}, follow=True).text


@pytest.fixture(params=["given at sign-up", "added later"])
def unconfirmed(request, gm):
    if request.param == "given at sign-up":
        return gm.user.email
    confirm_email(gm)
    return EmailAddress.objects.create(user=gm.user, email="typo@example.com").email


@pytest.fixture
def mail_down(settings):
    """Gives the function that brings it back."""
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    return lambda: setattr(settings, "EMAIL_BACKEND", working)


def test_an_unconfirmed_address_gets_no_reset_link(client, unconfirmed, mailoutbox):
    assert "Check your email" in ask_for_reset(client, unconfirmed.upper())
    assert mailoutbox == []


def test_an_unconfirmed_address_signs_nobody_in_and_looks_like_any_other(client, unconfirmed):
    for address in (unconfirmed, "nobody@example.com"):
        assert "sign in with your name" in sign_in(client, address).text
    assert not signed_in_as(client)


@pytest.mark.parametrize("stranger", ["anonymous", "outsider"])
def test_a_stranger_at_a_mistyped_address_cannot_confirm_it(
    client_for, cast, gm, stranger, mailoutbox
):
    typo = EmailAddress.objects.create(user=gm.user, email="typo@example.com")
    link = reverse("account_confirm_email", args=[EmailConfirmationHMAC(typo).key])
    client = client_for(getattr(cast, stranger))

    assert "gwen" not in client.get(link, follow=True).text
    client.post(link)
    ask_for_reset(client_for(None), typo.email)

    assert (EmailAddress.objects.filter(verified=True).count(), mailoutbox) == (0, [])
    client_for(gm).post(link)
    assert EmailAddress.objects.get(verified=True) == typo


def test_an_address_works_for_the_one_who_confirmed_it(client, gm, player, mailoutbox):
    EmailAddress.objects.create(user=player.user, email=gm.user.email, verified=True)
    ask_for_reset(client, gm.user.email)
    (mail,) = mailoutbox
    assert "pia" in mail.body
    sign_in(client, gm.user.email)
    assert signed_in_as(client) == "pia"


@pytest.mark.parametrize("address", ["gwen@example.com", "nobody@example.com"])
def test_with_mail_down_the_reset_page_promises_no_link(client, gm, mail_down, address):
    confirm_email(gm)
    page = ask_for_reset(client, address)
    assert page.count("could not be sent") == 1
    assert "on its way" not in page
    assert f'value="{address}"' in page


def test_sending_it_again_always_says_what_happened(client_for, gm, mailoutbox, mail_down):
    client = client_for(gm)

    def send_again():
        return client.post(reverse("account_email"), SEND_AGAIN, follow=True).text

    assert "could not be sent" in send_again()
    assert "could not be sent" in send_again()
    mail_down()
    assert "Confirmation email sent" in send_again()
    assert "a moment ago" in send_again()
    assert len(mailoutbox) == 1
