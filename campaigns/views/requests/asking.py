"""A player's buttons and forms."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.forms.actions.base import ActionForm
from campaigns.forms.asking import asking_forms
from campaigns.models import Membership
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.actions.submitting import submit
from campaigns.services.errors import Refusal
from campaigns.views.access import SignedInRequest, members_only
from campaigns.views.actions.buttons import acted, one_click, posted_draft
from campaigns.views.scope import PageScope
from campaigns.views.submitting import posted, redrawn, status_of


@members_only
def ask(request: SignedInRequest, member: Membership, who: str, do: str) -> HttpResponse:
    """Show or take a player's request form.

    `who` is their own character, or another whom they offer to treat.
    """
    scope, forms = PageScope(request, member), asking_forms(member.campaign.ruleset)
    visibility, party_state = scope.visibility, scope.visibility.party_state(who=who)
    if visibility.is_gm or (member.is_gm and request.method == "POST"):
        raise PermissionDenied
    if who not in visibility.own:
        forms = {each: form for each, form in forms.items() if "healer" in form.base_fields}
    if do not in forms or who not in (body.id for body in visibility.bodies(party_state)):
        raise Http404

    def draw(form: ActionForm) -> HttpResponse:
        context = scope.context(form=form, forms=forms.values(), who=who, name=visibility.name(who))
        return render(request, "players/ask.html", context, status=status_of(form))

    if "redraw" in request.POST:
        return redrawn(request, forms[do](None, visibility, party_state, {"who": [who]}), draw)
    form = forms[do](posted(request), visibility, party_state, {"who": [who]})
    if form.is_valid():
        try:
            return acted(_answered(request, member, form.draft))
        except Refusal as refusal:
            form.add_refusal(refusal)
    return draw(form)


@require_POST
@members_only
@one_click
def own_move(request: SignedInRequest, member: Membership) -> HttpResponse:
    if member.is_gm:
        raise PermissionDenied
    return _answered(request, member, posted_draft(request, member))


def _answered(request: SignedInRequest, member: Membership, draft: ActionDraft) -> HttpResponse:
    return render(request, "players/asked.html", {"waits": submit(member, draft), "key": draft.key})
