"""The GM's buttons for weather and places."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import retarget

from campaigns.forms.actions.situations import SituationForm
from campaigns.models import Membership
from campaigns.services.actions import situations
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.actions.buttons import key_of, one_click
from campaigns.views.scope import PageScope
from campaigns.views.submitting import refusals_as_messages, refusals_on, status_of


@require_POST
@gms_only
@one_click
def begin_preset(request: SignedInRequest, member: Membership) -> None:
    preset = request.POST.get("preset", "")
    situations.begin_preset(member, preset, request.GET.get("party"), key_of(request, preset))


@require_POST
@gms_only
@one_click
def end_situation(request: SignedInRequest, member: Membership) -> None:
    cause = request.POST.get("situation", "")
    situations.end_situation(member, cause, request.GET.get("party"), key_of(request, cause))


@require_POST
@gms_only
def save_preset(request: SignedInRequest, member: Membership) -> HttpResponse:
    """Save what the form holds, whoever is ticked in it, and draw the form afresh from that."""
    scope, typed = PageScope(request, member), request.POST.copy()
    typed["who"] = "anyone"
    form = SituationForm(typed, scope.visibility, scope.party_state)
    if form.is_valid():
        with refusals_on(form):
            draft = form.draft
            key = situations.save_preset(member, draft.name, draft.steps[0], draft.lore)
            return _back_to_the_form(scope, preset=key)
    name, (message, *_) = next(iter(form.errors.items()))
    label = form.fields[name].label if name in form.fields else None
    context = {"refusal": f"{label}: {message}" if label else message}
    answer = render(request, "board/refusal.html", context, status=status_of(form))
    return retarget(answer, "#preset-refusal")


@require_POST
@gms_only
def delete_preset(request: SignedInRequest, member: Membership, preset: str) -> HttpResponse:
    with refusals_as_messages(request):
        situations.delete_preset(member, preset)
    return _back_to_the_form(PageScope(request, member))


def _back_to_the_form(scope: PageScope, **query: str) -> HttpResponse:
    address = reverse("action", args=[scope.member.campaign_id, SituationForm.do])
    return redirect(address + scope.query(**query))
