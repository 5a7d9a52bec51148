"""Amending an action in the form that entered it, or moving one that has no form."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.forms.actions import form_that_entered
from campaigns.forms.actions.base import ActionForm
from campaigns.forms.corrections import ReasonForm, WhenForm
from campaigns.models import Action, Membership
from campaigns.services.history import changes, past
from campaigns.sheets.history.log import mention_of
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.history.entries import logged
from campaigns.views.history.reviewing import review_or_commit
from campaigns.views.scope import PageScope
from campaigns.views.submitting import posted, refusals_on
from rules.common.plans import Plans
from rules.steps import InvalidStep


@gms_only
def amend(request: SignedInRequest, member: Membership, key: str) -> HttpResponse:
    scope, action = PageScope(request, member), logged(member, key)
    visibility = scope.visibility
    if action.do == "plan" and Plans.of(visibility.party_state(action.party)).get(key):
        return redirect(
            reverse("change_plan", args=[member.campaign_id, key]) + scope.query(party=action.party)
        )
    now = visibility.game_time(visibility.party_state(action.party, action.steps[0].get("who")))
    typed = request.POST.get("when") or visibility.dates.show(action.at)
    when, why = WhenForm(typed, visibility.dates, max(now, action.at)), ReasonForm(posted(request))
    at = action.at if when.moment is None else when.moment
    form, review = _form(request, scope, action, at, when), None
    if why.is_valid() and when.is_valid() and (form is None or form.is_valid()):
        reason, hide = why.cleaned_data["reason"], why.cleaned_data["hide"]
        if form:
            plan = changes.amending(form.draft, at, reason, hide=hide)
        else:
            plan = changes.moving(key, at, reason, hide=hide)
        with refusals_on(when):
            if not (review := review_or_commit(request, member, plan)):
                messages.success(request, "It is amended.")
                return redirect("entry", member.campaign_id, key)
    context = scope.context(
        entry=mention_of(visibility, action), form=form, when=when, why=why, review=review
    )
    return render(request, "log/amend.html", context)


def _form(
    request: SignedInRequest, scope: PageScope, action: Action, at: int, when: WhenForm
) -> ActionForm | None:
    campaign, party_state = scope.visibility.campaign, scope.party_state
    form_class = form_that_entered(campaign.ruleset, action)
    if form_class is None:
        return None
    with refusals_on(when):
        party_state = past.before_action(campaign, action, at)
    try:
        return form_class(posted(request), scope.visibility, party_state, former=action)
    except InvalidStep:  # an earlier release stored it, and it lies behind a seal
        return None
