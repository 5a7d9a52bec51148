"""The GMs' inbox, and a player's own part of it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.forms.asking import AtOnceForm, DeclineForm
from campaigns.models import Membership
from campaigns.services.actions.guards import NeedsConfirmation
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.errors import Refusal
from campaigns.services.requests import approving, asking
from campaigns.views.access import SignedInRequest, gms_only, members_only
from campaigns.views.actions.buttons import one_click
from campaigns.views.pages import campaign_page
from campaigns.views.submitting import posted, refusals_on


@require_POST
@gms_only
@one_click
def approve_request(request: SignedInRequest, member: Membership, key: str) -> HttpResponse | None:
    when, confirmed = request.POST.get("when", "asked"), request.POST.get("confirmed", "")
    try:
        approving.approve(member, key, when_asked=when != "now", confirmed=confirmed)
    except NeedsConfirmation as warning:
        return render(request, "players/life_at_stake.html", {"warning": warning, "when": when})
    return None


@require_POST
@gms_only
@one_click
def decline_request(request: SignedInRequest, member: Membership, key: str) -> None:
    form = DeclineForm(request.POST)
    if not form.is_valid():
        raise Refusal("Keep the reason to 200 characters of plain text.")
    approving.decline(member, key, form.cleaned_data["reason"])


@require_POST
@members_only
@one_click
def withdraw_request(request: SignedInRequest, member: Membership, key: str) -> None:
    asking.withdraw(member, key)


@gms_only
def request_settings(request: SignedInRequest, member: Membership) -> HttpResponse:
    form = AtOnceForm(posted(request), member.campaign)
    if form.is_valid():
        with refusals_on(form):
            change_preferences(member, **form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect("request_settings", member.campaign_id)
    return campaign_page(request, member, "settings/requests.html", form=form)
