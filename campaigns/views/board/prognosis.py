"""Forecasts. Each is a fragment that a page loads afterwards, so that none can slow it."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.forms.clock.controls import SkipForm
from campaigns.models import Membership
from campaigns.sheets.prognosis import dangers_ahead, prognosis_sheet, skip_outlook
from campaigns.sheets.prognosis.character import Prognosis
from campaigns.views.access import SignedInRequest, gms_only, members_only
from campaigns.views.scope import PageScope
from campaigns.views.throttling import throttled


@require_safe
@members_only
@throttled("forecasts")
def dangers(request: SignedInRequest, member: Membership) -> HttpResponse:
    """All that a board foresees, in one answer: dangers, and the prognosis of each open card."""
    scope = PageScope(request, member)
    sheet = dangers_ahead(scope.visibility, scope.party_state, scope.only)
    prognoses = _prognoses(request, scope, request.GET.getlist("patient"))
    context = scope.context(dangers=sheet, prognoses=prognoses)
    return render(request, "prognosis/dangers.html", context)


@require_safe
@members_only
@throttled("forecasts")
def prognosis(request: SignedInRequest, member: Membership) -> HttpResponse:
    """Draw a character's prognosis.

    For a card that has just been opened. With no patient named, for whoever needs it most.
    """
    scope = PageScope(request, member)
    if who := scope.only or request.GET.get("patient"):
        prognoses = _prognoses(request, scope, [who])
    else:
        neediest = prognosis_sheet(scope.visibility, scope.party_state)
        prognoses = [neediest] if neediest else []
    return render(request, "prognosis/cards.html", scope.context(prognoses=prognoses))


@require_safe
@gms_only
@throttled("forecasts")
def skip_preview(request: SignedInRequest, member: Membership) -> HttpResponse:
    """Refuses what the skip would. What cannot be read may be half typed, and gets no answer."""
    scope = PageScope(request, member)
    visibility, party_state = scope.visibility, scope.party_state
    form = SkipForm(request.GET, dates=visibility.dates, now=visibility.game_time(party_state))
    outlook = (
        None
        if "span" in form.errors
        else skip_outlook(visibility, party_state, form.cleaned_data["span"])
    )
    return render(
        request, "prognosis/skip.html", scope.context(outlook=outlook, refusal=form.refusal)
    )


def _prognoses(request: SignedInRequest, scope: PageScope, asked: list[str]) -> list[Prognosis]:
    """Forecast each of those asked about who is alive, and whom the viewer knows fully."""
    visibility, party_state = scope.visibility, scope.party_state
    sheets = (
        prognosis_sheet(visibility, party_state, body.id, request.GET.get(f"healer-{body.id}"))
        for body in party_state.living
        if body.id in asked and visibility.knows_fully(body.id)
    )
    return [sheet for sheet in sheets if sheet]
