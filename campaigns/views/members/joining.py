"""The links that let someone in while sign-up is closed."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from allauth.account.utils import complete_signup
from allauth.account.views import SignupView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.forms.members.accounts import SignUpForm
from campaigns.models import Invitation, User
from campaigns.services.errors import Refusal
from campaigns.services.members.first_account import claim_site, is_unclaimed
from campaigns.services.members.invitations import accept_invitation
from campaigns.views.submitting import refusals_as_messages


class SignUpByLink(SignupView):
    """Makes an account and hands it to `admit`, which may still refuse it."""

    admit: Callable[[User], Any] = NotImplemented

    def is_open(self) -> bool:
        return True

    def form_valid(self, form: SignUpForm) -> Any:
        # Hashing a password is slow, so it stays outside the transaction that admits.
        user = form.save(self.request)
        try:
            self.admit(user)
        except Refusal as refusal:
            user.delete()
            return _dead_link(self.request, str(refusal))
        return complete_signup(self.request, user, None, self.get_success_url())


def first_account(request: HttpRequest, token: str) -> Any:
    if not is_unclaimed(token):
        return _dead_link(request)
    if isinstance(request.user, User):
        return render(request, "account/sign_out_first.html")
    sign_up = SignUpByLink.as_view(
        template_name="account/first_account.html", admit=lambda user: claim_site(user, token)
    )
    return sign_up(request)


def invitation(request: HttpRequest, token: str) -> Any:
    found = Invitation.objects.usable().select_related("campaign").filter(token=token).first()
    if not found:
        return _dead_link(request)
    if isinstance(request.user, User):
        return _join(request, request.user, found)
    sign_up = SignUpByLink.as_view(
        template_name="account/invited.html",
        extra_context={"campaign_name": found.campaign.name},
        admit=lambda user: accept_invitation(user, found),
        success_url=reverse("board", args=[found.campaign_id]),
    )
    return sign_up(request)


def _join(request: HttpRequest, user: User, invitation: Invitation) -> HttpResponse:
    is_member = user.memberships.filter(campaign=invitation.campaign).exists()
    if not is_member and request.method != "POST":
        return render(request, "campaigns/join.html", {"campaign_name": invitation.campaign.name})
    with refusals_as_messages(request):
        return redirect("board", accept_invitation(user, invitation).campaign_id)
    return redirect("home")


def _dead_link(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "errors/dead_link.html", {"reason": reason}, status=HTTPStatus.NOT_FOUND)
