import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.core.mail import get_connection
from django.http import HttpRequest

from campaigns.models import User
from campaigns.services.members.accounts import may_sign_in_as

logger = logging.getLogger(__name__)


def mail_failed(request: HttpRequest) -> bool:
    return hasattr(request, "mail_failed")


class AccountAdapter(DefaultAccountAdapter):
    """Where Woundclock departs from django-allauth's defaults."""

    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": "That name and password do not match. Try again.",
        "email_password_mismatch": (
            "That address and password do not match. "
            "If you have not confirmed the address, sign in with your name."
        ),
        "too_many_login_attempts": "Too many failed tries. Wait five minutes, then try again.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # no address at all, such as "//["
            return False

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        super().pre_authenticate(request, **credentials)
        if not may_sign_in_as(credentials["username"]):
            make_password(credentials.get("password"))  # to take as long as a wrong password
            raise self.validation_error("email_password_mismatch")

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        # After a reset, django-allauth lifts the bar on the addresses, but not on the name.
        self._delete_login_attempts_cached_email(self.request, username=user.username)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kw: Any
    ) -> None:
        # The next page shows a sign-in plainly enough, and a failed email was not "sent".
        if not (message_template.endswith("logged_in.txt") or mail_failed(request)):
            super().add_message(request, level, message_template, *args, **kw)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with self._reporting_mail_failure():
            super().send_mail(template_prefix, email, context)

    def send_confirmation_mail(self, request: HttpRequest, confirmation: Any, signup: bool) -> None:
        super().send_confirmation_mail(request, confirmation, signup)
        if mail_failed(request):  # the wait between two links is for links that went out
            ratelimit.clear(request, action="confirm_email", key=confirmation.email_address.email)

    def try_mail_server(self) -> None:
        with self._reporting_mail_failure(), get_connection():
            pass

    @contextmanager
    def _reporting_mail_failure(self) -> Iterator[None]:
        """A mail server that is down must not break a sign-up halfway."""
        try:
            yield
        except (OSError, ValueError):  # the second, for an address that mail cannot carry
            logger.exception("The mail server failed")
            self.request.mail_failed = True
            messages.error(self.request, "The email could not be sent. Try again later.")
