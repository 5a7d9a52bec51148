"""Forecasts. Each is a fragment that a page loads afterwards, so that none can slow it."""

import json
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.forms.clock.controls import SkipForm
from campaigns.models import Membership
from campaigns.services.forecasts import ask_to_deepen
from campaigns.sheets.prognosis import dangers_ahead, prognosis_sheet, skip_outlook
from campaigns.sheets.prognosis.character import Prognosis
from campaigns.sheets.prognosis.dangers import Dangers
from campaigns.sheets.prognosis.skip import SkipOutlook
from campaigns.sheets.stamps import stamp_of
from campaigns.views.access import SignedInRequest, gms_only, members_only
from campaigns.views.scope import PageScope
from campaigns.views.throttling import throttled

# A page asks for deeper forecasts once it has been still for a while, and the dearer they are the
# longer it waits: at a busy table, the next action would only throw the work away.
SHORTEST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 2, 60
WORK_PER_SECOND_WAITED = 700


@require_safe
@members_only
@throttled("forecasts")
def dangers(request: SignedInRequest, member: Membership) -> HttpResponse:
    """All that a board foresees, in one answer: dangers, and the prognosis of each open card."""
    scope = PageScope(request, member)
    sheet = dangers_ahead(scope.visibility, scope.party_state, scope.only)
    prognoses = _prognoses(request, scope, request.GET.getlist("patient"))
    context = scope.context(dangers=sheet, prognoses=prognoses)
    return _answer(request, "prognosis/dangers.html", context, [sheet, *prognoses])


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
    return _answer(request, "prognosis/cards.html", scope.context(prognoses=prognoses), prognoses)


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
    context = scope.context(outlook=outlook, refusal=form.refusal)
    return _answer(request, "prognosis/skip.html", context, [outlook] if outlook else [])


def _answer(
    request: SignedInRequest,
    template: str,
    context: dict[str, Any],
    sheets: Sequence[Dangers | Prognosis | SkipOutlook],
) -> HttpResponse:
    """Draw forecasts, and tell the page when to ask again if deeper ones can be had.

    `?deepen=` asks for those. If it is the mark of the last answer, there may be nothing new.
    """
    shallow = [each for sheet in sheets for each in sheet.shallow]
    if not shallow:
        return render(request, template, context | {"deepening": False})
    if asked := request.GET.get("deepen"):
        ask_to_deepen(shallow)
        wait, mark = SHORTEST_WAIT_SECONDS, stamp_of(shallow)
    else:
        wait, mark = sum(each.work for each in shallow) // WORK_PER_SECOND_WAITED, ""
    if mark == asked and mark:
        response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    else:
        response = render(request, template, context | {"deepening": bool(asked)})
    wait = min(max(SHORTEST_WAIT_SECONDS, wait), LONGEST_WAIT_SECONDS)
    response["Woundclock-Deepen"] = json.dumps({"wait": wait, "mark": mark})
    return response


def _prognoses(request: SignedInRequest, scope: PageScope, asked: list[str]) -> list[Prognosis]:
    """Forecast each of those asked about who is alive, and whom the viewer knows fully."""
    visibility, party_state = scope.visibility, scope.party_state
    sheets = (
        prognosis_sheet(visibility, party_state, body.id, request.GET.get(f"healer-{body.id}"))
        for body in party_state.living
        if body.id in asked and visibility.knows_fully(body.id)
    )
    return [sheet for sheet in sheets if sheet]
