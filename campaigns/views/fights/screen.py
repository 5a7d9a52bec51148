"""The screen that a GM's board becomes during a fight, and the blows struck from it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.models import Markup, Membership
from campaigns.models.keys import new_key
from campaigns.services.actions.guards import NeedsConfirmation
from campaigns.services.actions.submitting import submit
from campaigns.services.errors import Refusal
from campaigns.services.fights.attacks import blow_draft
from campaigns.services.requests import approving
from campaigns.sheets.fights.odds import odds_on_each
from campaigns.sheets.fights.rounds import round_lines, round_texts
from campaigns.views.access import SignedInRequest, gms_only, members_only
from campaigns.views.actions.buttons import key_of, one_click
from campaigns.views.scope import PageScope
from rules.common.attacks import AttackStep
from rules.common.fights import Fight
from rules.common.roster import MOST_CHARACTERS


def shows_the_fight(request: HttpRequest, scope: PageScope) -> bool:
    """Whether the board is the fight screen. `?screen=cards` asks for the usual one."""
    running_it = scope.visibility.is_gm and not scope.visibility.campaign.archived_at
    asked_otherwise = scope.only or request.GET.get("screen") == "cards"
    return running_it and not asked_otherwise and Fight.of(scope.party_state).under_way


def screen_context(scope: PageScope, live: dict[str, Any]) -> dict[str, Any]:
    """What the fight screen needs beyond the board's own context, `live`."""
    wound = scope.visibility.campaign.rules.steps["wound"]
    assert issubclass(wound, AttackStep)
    return {
        "blows": round_lines(scope.visibility, scope.party_state, live["board"].fight),
        "round_texts": round_texts(scope.visibility.records, scope.party_state.id),
        "rolled_label": "Damage rolled"
        if wound.rolled_field == wound.force_field
        else "Die rolled",
        "markups": Markup.choices,
    }


@require_safe
@gms_only
def attack_odds(request: SignedInRequest, member: Membership) -> HttpResponse:
    """The odds of one attack on everyone whom it could be aimed at."""
    scope, by, key = (
        PageScope(request, member),
        request.GET.get("by", ""),
        request.GET.get("attack", ""),
    )
    odds = odds_on_each(scope.visibility, scope.party_state, by, key)
    return render(request, "fights/odds.html", {"odds": odds})


@require_POST
@members_only
@one_click
def strike(request: SignedInRequest, member: Membership) -> HttpResponse:
    """Apply a GM's blow, or report a player's."""
    by, attack, rolled = (request.POST.get(name, "") for name in ("by", "attack", "rolled"))
    targets = request.POST.getlist("who")
    key = key_of(request, str((member.pk, by, attack, rolled, targets)))
    draft = blow_draft(member, by, attack, targets, key, rolled.strip())
    try:
        waiting = submit(member, draft, confirmed=request.POST.get("confirmed", ""))
    except NeedsConfirmation as warning:
        fields = [("by", by), ("attack", attack), ("rolled", rolled), ("key", new_key())]
        fields += [("who", who) for who in targets]
        context = {"warning": warning, "fields": fields, "address": request.path}
        return render(request, "fights/question.html", context)
    if member.is_gm:
        return HttpResponse()
    return render(request, "fights/reported.html", {"waiting": waiting, "key": key})


@require_POST
@gms_only
@one_click
def approve_blows(request: SignedInRequest, member: Membership) -> None:
    if refused := approving.approve_blows(member, request.POST.getlist("blow")[:MOST_CHARACTERS]):
        raise Refusal(f"{len(refused)} of them cannot be struck now. Approve or decline each.")
