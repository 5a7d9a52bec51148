"""The GMs' inbox, and a player's own part of it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.forms.asking import AtOnceForm, DeclineForm
from campaigns.models import Membership
from campaigns.services import approving, requests
from campaigns.services.errors import Refusal
from campaigns.services.guards import NeedsConfirmation
from campaigns.services.preferences import change_preferences
from campaigns.sheets.requests import request_sheets
from campaigns.views.access import SignedInRequest, gms_only, members_only
from campaigns.views.buttons import one_click
from campaigns.views.looking import Looking
from campaigns.views.pages import campaign_page
from campaigns.views.submitting import posted, refusals_on


@require_safe
@members_only
def inbox(request: SignedInRequest, seat: Membership) -> HttpResponse:
    looking = Looking(request, seat)
    template = "players/inbox.html" if looking.sight.is_gm else "players/own_requests.html"
    return render(request, template, looking.context(requests=request_sheets(looking.sight)))


@require_POST
@gms_only
@one_click
def approve_request(request: SignedInRequest, seat: Membership, key: str) -> HttpResponse | None:
    when, confirmed = request.POST.get("when", "asked"), request.POST.get("confirmed", "")
    try:
        approving.approve(seat, key, when_asked=when != "now", confirmed=confirmed)
    except NeedsConfirmation as warning:
        return render(request, "players/life_at_stake.html", {"warning": warning, "when": when})
    return None


@require_POST
@gms_only
@one_click
def decline_request(request: SignedInRequest, seat: Membership, key: str) -> None:
    form = DeclineForm(request.POST)
    if not form.is_valid():
        raise Refusal("Keep the reason to 200 characters of plain text.")
    approving.decline(seat, key, form.cleaned_data["reason"])


@require_POST
@members_only
@one_click
def withdraw_request(request: SignedInRequest, seat: Membership, key: str) -> None:
    requests.withdraw(seat, key)


@gms_only
def request_settings(request: SignedInRequest, seat: Membership) -> HttpResponse:
    form = AtOnceForm(posted(request), seat.campaign)
    if form.is_valid():
        with refusals_on(form):
            change_preferences(seat, **form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect("request_settings", seat.campaign_id)
    return campaign_page(request, seat, "settings/requests.html", form=form)
