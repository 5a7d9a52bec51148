import ssl
from contextlib import contextmanager

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage

from campaigns.config.settings import environment, servers
from tests.alerts.receivers import Mailbox
from tests.conftest import PASSWORD
from tests.hosting.visiting import new_visitor, submit
from tests.support.servers import sign_certificate


@pytest.mark.parametrize(
    ("given", "header"),
    [
        ("clock@example.org", "clock@example.org"),
        ("Clock, The <clock@example.org>", '"Clock, The" <clock@example.org>'),
        ('"Clock, The" <clock@example.org>', '"Clock, The" <clock@example.org>'),
        ("GM: Gwen <clock@example.org>", '"GM: Gwen" <clock@example.org>'),
    ],
)
def test_a_senders_name_may_hold_punctuation(monkeypatch, given, header):
    monkeypatch.setenv("WOUNDCLOCK_EMAIL_FROM", given)
    assert EmailMessage(from_email=environment.read_sender()).message()["From"] == header


@pytest.mark.parametrize(
    "sender", ["Woundclock", "a@example.org, b@example.org", "a@", "ä@example.org", "A\nB <a@b.c>"]
)
def test_a_sender_that_is_not_one_address_is_refused(monkeypatch, sender):
    monkeypatch.setenv("WOUNDCLOCK_EMAIL_FROM", sender)
    with pytest.raises(ImproperlyConfigured, match="WOUNDCLOCK_EMAIL_FROM must be one address"):
        environment.read_sender()


@pytest.mark.parametrize("account", ["me:pässword", "me:p%C3%A4ssword", "mé:password"])
def test_an_account_that_could_not_be_sent_is_refused(monkeypatch, account):
    monkeypatch.setenv("EMAIL_URL", f"smtp+tls://{account}@127.0.0.1:587")
    with pytest.raises(ImproperlyConfigured, match="in ASCII"):
        servers.read_email_url()


@contextmanager
def guarded_mailbox(scheme, certificate, key):
    """It takes mail only over TLS, and only from one account."""

    def authenticate(server, session, envelope, mechanism, account):
        return AuthResult(success=tuple(account) == (b"me@example.org", b"p#ss"), handled=False)

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    tls = {
        "smtp+tls": {"tls_context": context, "require_starttls": True},
        "smtp+ssl": {"ssl_context": context, "auth_require_tls": False},
    }
    mailbox = Mailbox()
    options = {"authenticator": authenticate, "auth_required": True, **tls[scheme]}
    server = Controller(mailbox, "127.0.0.1", mailbox.port, server_hostname="localhost", **options)
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()


@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize(
    ("scheme", "trusted"), [("smtp+tls", True), ("smtp+ssl", True), ("smtp+tls", False)]
)
def test_signing_up_sends_mail_to_a_trusted_server_only(install, tmp_path, scheme, trusted):
    certificate, key = sign_certificate(tmp_path)
    with guarded_mailbox(scheme, certificate, key) as mailbox, new_visitor() as visitor:
        install.env |= {
            "EMAIL_URL": f"{scheme}://me%40example.org:p%23ss@127.0.0.1:{mailbox.port}",
            "WOUNDCLOCK_EMAIL_FROM": "Überfall, the clock <clock@example.org>",
            "WOUNDCLOCK_OPEN_SIGNUP": "true",
            **({"SSL_CERT_FILE": str(certificate)} if trusted else {}),
        }
        account = {"username": "pia", "email": "pia@example.org", "password1": PASSWORD}
        page = submit(visitor, f"{install.serve().url}/sign-up/", **account)
    senders = [email["From"].addresses[0].display_name for email in mailbox.emails]
    assert senders == (["Überfall, the clock"] if trusted else [])
    assert (page.status_code, "could not be sent" in page.text) == (200, not trusted)
