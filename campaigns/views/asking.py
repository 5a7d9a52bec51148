"""A player's buttons and forms."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.forms.actions.base import ActionForm
from campaigns.forms.asking import asking_forms
from campaigns.models import Membership
from campaigns.services.deeds import Deed
from campaigns.services.dispatch import dispatch
from campaigns.services.errors import Refusal
from campaigns.views.access import SignedInRequest, members_only
from campaigns.views.buttons import acted, one_click, posted_deed
from campaigns.views.looking import Looking
from campaigns.views.submitting import posted, redrawn, status_of


@members_only
def ask(request: SignedInRequest, seat: Membership, who: str, do: str) -> HttpResponse:
    """`who` is their own character, or another whom they offer to treat."""
    looking, forms = Looking(request, seat), asking_forms(seat.campaign.ruleset)
    sight, world = looking.sight, looking.sight.world(who=who)
    if sight.is_gm or (seat.is_gm and request.method == "POST"):
        raise PermissionDenied
    if who not in sight.own:
        forms = {"treat": forms["treat"]}
    if do not in forms or who not in (body.id for body in sight.bodies(world)):
        raise Http404

    def draw(form: ActionForm) -> HttpResponse:
        context = looking.context(form=form, forms=forms.values(), who=who, name=sight.name(who))
        return render(request, "players/ask.html", context, status=status_of(form))

    if "redraw" in request.POST:
        return redrawn(request, forms[do](None, sight, world, {"who": [who]}), draw)
    form = forms[do](posted(request), sight, world, {"who": [who]})
    if form.is_valid():
        try:
            return acted(_answered(request, seat, form.deed))
        except Refusal as refusal:
            form.add_refusal(refusal)
    return draw(form)


@require_POST
@members_only
@one_click
def own_move(request: SignedInRequest, seat: Membership) -> HttpResponse:
    if seat.is_gm:
        raise PermissionDenied
    return _answered(request, seat, posted_deed(request, seat))


def _answered(request: SignedInRequest, seat: Membership, deed: Deed) -> HttpResponse:
    return render(request, "players/asked.html", {"waits": dispatch(seat, deed), "key": deed.key})
