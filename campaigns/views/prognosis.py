"""Forecasts. Each is a fragment that a page loads afterwards, so that none can slow it."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.forms.clock import SkipForm
from campaigns.models import Membership
from campaigns.sheets.prognosis import dangers_ahead, prognosis_sheet, skip_outlook
from campaigns.sheets.prognosis.courses import AS_IS, TREATED
from campaigns.views.access import SignedInRequest, gms_only, members_only
from campaigns.views.looking import Looking
from campaigns.views.throttling import throttled


@require_safe
@members_only
@throttled("forecasts")
def dangers(request: SignedInRequest, seat: Membership) -> HttpResponse:
    looking = Looking(request, seat)
    sheet = dangers_ahead(looking.sight, looking.world, looking.only)
    return render(request, "prognosis/dangers.html", looking.context(dangers=sheet))


@require_safe
@members_only
@throttled("forecasts")
def prognosis(request: SignedInRequest, seat: Membership) -> HttpResponse:
    looking = Looking(request, seat)
    who, healer = looking.only or request.GET.get("patient"), request.GET.get("healer")
    sheet = prognosis_sheet(looking.sight, looking.world, who, healer)
    if sheet and looking.only and who not in dict(sheet.patients):
        sheet = None
    context = looking.context(
        prognosis=sheet,
        only=looking.only,
        patient=who,
        healer=healer,
        drawn=request.GET.getlist("draw") or [AS_IS, TREATED],
    )
    return render(request, "prognosis/card.html", context)


@require_safe
@gms_only
@throttled("forecasts")
def skip_preview(request: SignedInRequest, seat: Membership) -> HttpResponse:
    """Says nothing of what is half typed: the form itself explains a mistake, once it is sent."""
    looking = Looking(request, seat)
    sight, world = looking.sight, looking.world
    form = SkipForm(request.GET, dates=sight.dates, now=sight.game_time(world))
    outlook = (
        None if "span" in form.errors else skip_outlook(sight, world, form.cleaned_data["span"])
    )
    return render(request, "prognosis/skip.html", looking.context(outlook=outlook))
