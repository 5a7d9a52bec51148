"""The GM's panel of forms."""

from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.forms.actions import form_for, groups_of
from campaigns.forms.actions.base import ActionForm
from campaigns.forms.plans import AnyMomentForm, TermsForm, offer_everyone
from campaigns.models import Membership
from campaigns.services.actions.guards import NeedsConfirmation
from campaigns.services.actions.planning import make_plan
from campaigns.services.actions.submitting import submit
from campaigns.services.errors import Refusal
from campaigns.services.history.changes import backdating
from campaigns.services.history.past import before_new_entry
from campaigns.sheets.actions.odds import OddsSheet, odds_of
from campaigns.sheets.fights.attacks import possible_attackers
from campaigns.sheets.journal.lines import lines_about
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.actions.buttons import acted
from campaigns.views.history.reviewing import review_or_commit
from campaigns.views.scope import PageScope
from campaigns.views.submitting import add_refusal, posted, redrawn, refusals_on, status_of

# After a blow the form keeps its figures for the next one, but never its target or its die.
_KEPT = ("name", "kind", "strength", "points", "tags", "combat", "entry")


class _Panel:
    """One of the forms, filled in from the party as it stands, or as it stood at `when`.

    If `when` is still to come, the form makes a plan, and has its terms beside it.
    """

    def __init__(self, request: SignedInRequest, member: Membership, do: str, when: str) -> None:
        self.request, self.scope = request, PageScope(request, member)
        visibility, self.party_state = self.scope.visibility, self.scope.party_state
        form_class = form_for(visibility.campaign.ruleset, do)
        if form_class is None or not visibility.is_gm:
            raise Http404
        self.form_class = form_class
        self.when = AnyMomentForm(when, visibility, self.party_state)
        moment = self.when.now if self.when.moment is None else self.when.moment
        self.past = moment if moment < self.when.now else None
        self.future = moment if moment > self.when.now else None
        self.terms = TermsForm(None, self.when)
        self.terms.take_over(request.POST)
        if self.past is not None:
            with refusals_on(self.when):
                self.party_state = before_new_entry(
                    visibility.campaign, self.party_state, self.past
                )
        elif self.future is None and self.when.is_valid():
            self.when.data = {}  # so that "now" is not left behind by the clock

    def form(self, data: QueryDict | None, initial: dict[str, Any]) -> ActionForm:
        visibility = self.scope.visibility
        form = self.form_class(data, visibility, self.party_state, initial, past=self.past)
        if self.future is not None:
            offer_everyone(form)
        return form

    def has_faults(self, form: ActionForm) -> bool:
        return bool(form.errors or self.when.errors or self.terms.errors)

    def draw(self, form: ActionForm, **more: Any) -> HttpResponse:
        context = {
            "form": form,
            "groups": groups_of(form.campaign.ruleset),
            "odds": _odds(form),
            "when": self.when,
            "terms": self.terms,
            "future": "" if self.future is None else form.visibility.dates.show(self.future),
            "past": "" if self.past is None else form.visibility.dates.show(self.past),
        }
        context |= {"results": [], "warning": None, "review": None, "attackers": {}} | more
        template = "board/panel.html" if self.request.htmx else "board/panel_page.html"
        status = status_of(form, self.when, self.terms)
        return render(self.request, template, self.scope.context(**context), status=status)


@gms_only
def action(request: SignedInRequest, member: Membership, do: str) -> HttpResponse:
    panel = _Panel(request, member, do, (request.POST or request.GET).get("when", ""))
    if "redraw" in request.POST:
        form = panel.form(None, {})
        return redrawn(request, form, panel.draw)
    form = panel.form(posted(request), _asked_for(request, panel.scope))
    if not form.is_bound:
        return panel.draw(form)
    enter = _enter_now if panel.past is None else _enter_late
    if panel.future is not None:
        enter, panel.terms = _enter_planned, TermsForm(request.POST, panel.when)
    if not panel.has_faults(form) and (question := enter(request, member, panel, form)):
        return panel.draw(form, **question)
    # It may also be a repeat, which the first has made impossible.
    if panel.has_faults(form) and not member.campaign.has_logged(form.cleaned_data.get("key", "")):
        return panel.draw(form)
    return acted(_done(_Panel(request, member, do, ""), form))


@require_POST
@gms_only
def action_odds(request: SignedInRequest, member: Membership, do: str) -> HttpResponse:
    panel = _Panel(request, member, do, request.POST.get("when", ""))
    odds = _odds(panel.form(request.POST, {})) if panel.when.is_valid() else []
    return render(request, "board/odds.html", {"odds": odds})


def _enter_now(
    request: SignedInRequest, member: Membership, panel: _Panel, form: ActionForm
) -> dict[str, Any]:
    """Enter the action, or give what the GM has to confirm first."""
    try:
        submit(member, form.draft, panel.scope.party, confirmed=request.POST.get("confirmed", ""))
    except NeedsConfirmation as warning:
        return {"warning": warning}
    except Refusal as refusal:
        form.add_refusal(refusal)
    return {}


def _enter_planned(
    request: SignedInRequest, member: Membership, panel: _Panel, form: ActionForm
) -> dict[str, Any]:
    confirmed = request.POST.get("confirmed", "")
    try:
        make_plan(member, form.draft, panel.terms.terms, panel.scope.party, confirmed)
    except NeedsConfirmation as warning:
        return {"warning": warning}
    except Refusal as refusal:
        add_refusal(refusal, form, panel.when, panel.terms)
    return {}


def _enter_late(
    request: SignedInRequest, member: Membership, panel: _Panel, form: ActionForm
) -> dict[str, Any]:
    assert panel.past is not None
    plan = backdating(form.draft, panel.past, panel.scope.party)
    with refusals_on(panel.when):
        if review := review_or_commit(request, member, plan):
            return {"review": review}
    return {}


def _asked_for(request: SignedInRequest, scope: PageScope) -> dict[str, Any]:
    initial: dict[str, Any] = {n: request.GET[n] for n in ("target", "preset") if n in request.GET}
    if who := request.GET.getlist("who") or (scope.only and [scope.only]):
        initial["who"] = who
    return initial


def _odds(form: ActionForm) -> list[OddsSheet]:
    return odds_of(form.visibility, form.party_state, form.draft.steps) if form.is_valid() else []


def _done(panel: _Panel, form: ActionForm) -> HttpResponse:
    kept = {name: form[name].data for name in _KEPT if name in form.fields and form.harmful}
    fresh = panel.form(None, kept | ({"who": []} if kept else {}))
    visibility, key = fresh.visibility, form.cleaned_data["key"]
    attackers = possible_attackers(visibility, panel.party_state, key)
    return panel.draw(fresh, results=lines_about(visibility, key), attackers=attackers)
