"""Forecasts. Each is a fragment that a page loads afterwards, so that none can slow it."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.forms.clock.controls import SkipForm
from campaigns.models import Membership
from campaigns.sheets.prognosis import dangers_ahead, prognosis_sheet, skip_outlook
from campaigns.sheets.prognosis.courses import AS_IS, TREATED
from campaigns.views.access import SignedInRequest, gms_only, members_only
from campaigns.views.scope import PageScope
from campaigns.views.throttling import throttled


@require_safe
@members_only
@throttled("forecasts")
def dangers(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = PageScope(request, member)
    sheet = dangers_ahead(scope.visibility, scope.party_state, scope.only)
    return render(request, "prognosis/dangers.html", scope.context(dangers=sheet))


@require_safe
@members_only
@throttled("forecasts")
def prognosis(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = PageScope(request, member)
    who, healer = scope.only or request.GET.get("patient"), request.GET.get("healer")
    sheet = prognosis_sheet(scope.visibility, scope.party_state, who, healer)
    if sheet and scope.only and who not in dict(sheet.patients):
        sheet = None
    context = scope.context(
        prognosis=sheet,
        only=scope.only,
        patient=who,
        healer=healer,
        drawn=request.GET.getlist("draw") or [AS_IS, TREATED],
    )
    return render(request, "prognosis/card.html", context)


@require_safe
@gms_only
@throttled("forecasts")
def skip_preview(request: SignedInRequest, member: Membership) -> HttpResponse:
    """Says nothing of what is half typed: the form itself explains a mistake, once it is sent."""
    scope = PageScope(request, member)
    visibility, party_state = scope.visibility, scope.party_state
    form = SkipForm(request.GET, dates=visibility.dates, now=visibility.game_time(party_state))
    outlook = (
        None
        if "span" in form.errors
        else skip_outlook(visibility, party_state, form.cleaned_data["span"])
    )
    return render(request, "prognosis/skip.html", scope.context(outlook=outlook))
