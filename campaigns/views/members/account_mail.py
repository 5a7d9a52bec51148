"""django-allauth's pages that email a link, and the one that confirms an address by it."""

from typing import Any

from allauth.account import views
from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest
from django.utils.decorators import method_decorator

from campaigns.forms.members.accounts import ResetPasswordForm
from campaigns.views.members.account_adapter import mail_failed


class PasswordResetView(views.PasswordResetView):
    def form_valid(self, form: ResetPasswordForm) -> Any:
        response = super().form_valid(form)
        if not form.users:
            # Or an outage would tell strangers which addresses have an account.
            get_adapter().try_mail_server()
        return self.form_invalid(form) if mail_failed(self.request) else response


class EmailView(views.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        address = request.POST.get("email", "").strip().lower()
        asked = "action_send" in request.POST or "action_add" in request.POST
        may_send = ratelimit.consume(request, action="confirm_email", key=address, dry_run=True)
        response = super().post(request, *args, **kwargs)
        if asked and not may_send and response.get("Location") == self.success_url:
            advice = "If it does not come, wait three minutes and press “Send it again”."
            messages.warning(request, f"A link went to that address a moment ago. {advice}")
        return response


@method_decorator(login_required, name="dispatch")
class ConfirmEmailView(views.ConfirmEmailView):
    """Confirms an address, for the account's own user only.

    Otherwise a stranger at a mistyped address could confirm it, and then reset the password.
    """

    def get_object(self, queryset: Any = None) -> Any:
        confirmation = super().get_object(queryset)
        if confirmation.email_address.user != self.request.user:
            raise Http404
        return confirmation
