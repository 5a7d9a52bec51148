"""Planning a note or a reminder, and changing any plan from the agenda."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.forms.actions import form_that_entered, groups_of
from campaigns.forms.actions.base import ActionForm
from campaigns.forms.plans import ComingMomentForm, PlannedNoteForm, TermsForm, offer_everyone
from campaigns.models import Action, Membership
from campaigns.models.keys import derived_key
from campaigns.services.actions import planning
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.actions.guards import NeedsConfirmation
from campaigns.services.clock import controls
from campaigns.services.errors import Refusal
from campaigns.sheets.agenda import plan_item
from campaigns.sheets.labels import Labels
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.actions.buttons import key_of
from campaigns.views.scope import PageScope
from campaigns.views.submitting import add_refusal, posted, refusals_as_messages
from rules.common.plans import Planned, Plans


class _PlanPage:
    """A plan's own form, if it has one, with its moment and its terms."""

    def __init__(self, request: SignedInRequest, scope: PageScope, when: str) -> None:
        self.request, self.scope = request, scope
        self.when = ComingMomentForm(
            request.POST.get("when", when), scope.visibility, scope.party_state
        )
        if request.method == "GET":
            self.when.errors.clear()
        self.terms = TermsForm(posted(request), self.when)
        self.form: ActionForm | PlannedNoteForm | None = None
        self.warning: NeedsConfirmation | None = None

    @property
    def forms(self) -> list[BaseForm]:
        return [form for form in (self.when, self.terms, self.form) if form is not None]

    def is_valid(self) -> bool:
        return all(form.is_valid() for form in self.forms)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        try:
            yield
        except NeedsConfirmation as warning:
            self.warning = warning
        except Refusal as refusal:
            add_refusal(refusal, *self.forms)

    def draw(self, template: str, **more: Any) -> HttpResponse:
        parts = {name: getattr(self, name) for name in ("form", "when", "terms", "warning")}
        return render(self.request, template, self.scope.context(**parts, **more))


@gms_only
def new_plan(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = PageScope(request, member)
    page = _PlanPage(request, scope, "")
    page.form = form = PlannedNoteForm(posted(request), scope.visibility, scope.party_state)
    page.terms.initial["stops"] = "stops" in request.GET
    if page.is_valid():
        with page.refusals():
            terms = page.terms.terms
            planning.make_plan(member, form.draft_for(terms), terms, scope.party)
            return redirect(f"{scope.board_url()}#agenda")
    return page.draw("plans/new.html", groups=groups_of(member.campaign.ruleset))


@gms_only
def change_plan(request: SignedInRequest, member: Membership, key: str) -> HttpResponse:
    scope = PageScope(request, member)
    action = get_object_or_404(member.campaign.actions, key=key, do="plan")
    visibility, party_state = scope.visibility, scope.party_state
    if not (plan := Plans.of(party_state).get(key)):
        messages.info(request, "That plan is over, or has been changed or called off.")
        return redirect(scope.board_url())
    page = _PlanPage(request, scope, visibility.dates.show(plan.due))
    page.terms.recall(plan)
    page.form = _form_of(request, scope, action, plan)
    if page.is_valid():
        with page.refusals():
            terms = page.terms.terms
            if terms.chance_each and plan.chance_each:  # the API can give a plan both chances
                terms = replace(terms, chance=plan.chance)
            draft = replace(_draft_of(page, action, plan), key=key_of(request, key))
            confirmed = request.POST.get("confirmed", "")
            planning.change_plan(member, key, draft, terms, scope.party, confirmed)
            return redirect(f"{scope.board_url()}#agenda")
    item = plan_item(visibility, party_state, plan, Labels(visibility, [key]))
    return page.draw(
        "plans/change.html",
        item=item,
        has_steps=bool(plan.steps),
        repeats=bool(plan.every),
        click=derived_key(key, member.campaign.log_version),
    )


@require_POST
@gms_only
def settle_plan(request: SignedInRequest, member: Membership, key: str) -> HttpResponse:
    """Call a plan off, do it now, or skip to it."""
    scope, choice = PageScope(request, member), request.POST.get("choice", "")
    click = key_of(request, f"{choice} {key}")
    with refusals_as_messages(request):
        if choice == "cancel":
            planning.cancel_plan(member, key, scope.party, click)
        elif choice == "skip":
            controls.skip(member, controls.plan_due(key), scope.party, click)
        elif choice == "now":
            try:
                planning.do_now(member, key, scope.party, click, request.POST.get("confirmed", ""))
            except NeedsConfirmation as warning:
                context = scope.context(warning=warning, key=key, click=request.POST.get("key", ""))
                return render(request, "plans/confirm.html", context)
    return redirect(scope.board_url())


def _form_of(
    request: SignedInRequest, scope: PageScope, action: Action, plan: Planned
) -> ActionForm | PlannedNoteForm | None:
    """The form that holds all of a plan's steps, if one does."""
    visibility, party_state = scope.visibility, scope.party_state
    steps = [step.stored() for step in plan.read_steps(party_state.ruleset)]
    if [step["do"] for step in steps] in ([], ["note"]):
        note_form = PlannedNoteForm(posted(request), visibility, party_state)
        note_form.recall(action)
        return note_form
    held = Action(key=action.key, do=steps[0]["do"], steps=steps)
    held.name, held.note, held.lore = action.name, action.note, action.lore
    form_class = form_that_entered(visibility.campaign.ruleset, held)
    if form_class is None:
        return None
    # A script can plan steps that no one form would enter, and must not lose them by a change.
    if any(step | {"who": ""} != steps[0] | {"who": ""} for step in steps):
        return None
    form = form_class(posted(request), visibility, party_state, former=held)
    offer_everyone(form)
    return form


def _draft_of(page: _PlanPage, action: Action, plan: Planned) -> ActionDraft:
    if isinstance(page.form, PlannedNoteForm):
        return page.form.draft_for(page.terms.terms)
    if page.form:
        return page.form.draft
    return planning.worded_as(action, plan.read_steps(page.scope.party_state.ruleset), action.key)
