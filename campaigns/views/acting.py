"""The GM's panel of forms."""

from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.forms.actions import form_for, groups_of
from campaigns.forms.actions.base import ActionForm
from campaigns.forms.corrections import WhenForm
from campaigns.models import Membership
from campaigns.services.changes import backdating
from campaigns.services.dispatch import dispatch
from campaigns.services.errors import Refusal
from campaigns.services.guards import NeedsConfirmation
from campaigns.services.past import before_new_entry
from campaigns.sheets.journal import lines_about
from campaigns.sheets.odds import Odds, odds_of
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.buttons import acted
from campaigns.views.looking import Looking
from campaigns.views.reviewing import review_or_commit
from campaigns.views.submitting import posted, redrawn, refusals_on, status_of

# After a blow the form keeps its figures for the next one, but never its target or its die.
_KEPT = ("name", "kind", "strength", "points", "tags", "combat", "entry")


class _Panel:
    """One of the forms, filled in from the party as it stands, or as it stood at `when`."""

    def __init__(self, request: SignedInRequest, seat: Membership, do: str, when: str) -> None:
        self.request, self.looking = request, Looking(request, seat)
        sight, self.world = self.looking.sight, self.looking.world
        form_class = form_for(sight.campaign.ruleset, do)
        if form_class is None or not sight.is_gm:
            raise Http404
        self.form_class = form_class
        self.when = WhenForm(when, sight.dates, sight.game_time(self.world))
        self.past = None if self.when.moment == self.when.now else self.when.moment
        if self.past is not None:
            with refusals_on(self.when):
                self.world = before_new_entry(sight.campaign, self.world, self.past)
        elif self.when.is_valid():
            self.when.data = {}  # so that "now" is not left behind by the clock

    def form(self, data: QueryDict | None, initial: dict[str, Any]) -> ActionForm:
        return self.form_class(data, self.looking.sight, self.world, initial, past=self.past)

    def draw(self, form: ActionForm, **more: Any) -> HttpResponse:
        context = {
            "form": form,
            "groups": groups_of(form.campaign.ruleset),
            "odds": _odds(form),
            "when": self.when,
            "past": "" if self.past is None else form.sight.dates.show(self.past),
        }
        context |= {"results": [], "warning": None, "review": None} | more
        template = "board/panel.html" if self.request.htmx else "board/panel_page.html"
        status = status_of(form, self.when)
        return render(self.request, template, self.looking.context(**context), status=status)


@gms_only
def action(request: SignedInRequest, seat: Membership, do: str) -> HttpResponse:
    panel = _Panel(request, seat, do, (request.POST or request.GET).get("when", ""))
    if "redraw" in request.POST:
        form = panel.form(None, {})
        return redrawn(request, form, panel.draw)
    form = panel.form(posted(request), _asked_for(request, panel.looking))
    if not form.is_bound:
        return panel.draw(form)
    if form.is_valid() and panel.when.is_valid():
        enter = _enter_now if panel.past is None else _enter_late
        if question := enter(request, seat, panel, form):
            return panel.draw(form, **question)
    # It may also be a repeat, which the first has made impossible.
    faulty = form.errors or panel.when.errors
    if faulty and not seat.campaign.has_logged(form.cleaned_data.get("key", "")):
        return panel.draw(form)
    return acted(_done(_Panel(request, seat, do, ""), form))


@require_POST
@gms_only
def action_odds(request: SignedInRequest, seat: Membership, do: str) -> HttpResponse:
    panel = _Panel(request, seat, do, request.POST.get("when", ""))
    odds = _odds(panel.form(request.POST, {})) if panel.when.is_valid() else []
    return render(request, "board/odds.html", {"odds": odds})


def _enter_now(
    request: SignedInRequest, seat: Membership, panel: _Panel, form: ActionForm
) -> dict[str, Any]:
    """Gives what the GM has to confirm first, if anything."""
    try:
        dispatch(seat, form.deed, panel.looking.party, confirmed=request.POST.get("confirmed", ""))
    except NeedsConfirmation as warning:
        return {"warning": warning}
    except Refusal as refusal:
        form.add_refusal(refusal)
    return {}


def _enter_late(
    request: SignedInRequest, seat: Membership, panel: _Panel, form: ActionForm
) -> dict[str, Any]:
    assert panel.past is not None
    plan = backdating(form.deed, panel.past, panel.looking.party)
    with refusals_on(panel.when):
        if review := review_or_commit(request, seat, plan):
            return {"review": review}
    return {}


def _asked_for(request: SignedInRequest, looking: Looking) -> dict[str, Any]:
    initial: dict[str, Any] = {n: request.GET[n] for n in ("target", "preset") if n in request.GET}
    if who := request.GET.getlist("who") or (looking.only and [looking.only]):
        initial["who"] = who
    return initial


def _odds(form: ActionForm) -> list[Odds]:
    return odds_of(form.sight, form.world, form.deed.steps) if form.is_valid() else []


def _done(panel: _Panel, form: ActionForm) -> HttpResponse:
    kept = {name: form[name].data for name in _KEPT if name in form.fields and form.harmful}
    fresh = panel.form(None, kept | ({"who": []} if kept else {}))
    return panel.draw(fresh, results=lines_about(fresh.sight, form.cleaned_data["key"]))
