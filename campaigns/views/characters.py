from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.forms.characters import BODIES, CharacterForm
from campaigns.models import Membership
from campaigns.models.keys import new_key
from campaigns.services import characters
from campaigns.services.deeds import Deed
from campaigns.services.dispatch import dispatch
from campaigns.services.founding import play_has_begun
from campaigns.services.guards import NeedsConfirmation
from campaigns.sheets.roster import particulars_of, roster_of
from campaigns.views.access import SignedInRequest, gms_only, members_only
from campaigns.views.buttons import key_of
from campaigns.views.looking import Looking
from campaigns.views.pages import campaign_page
from campaigns.views.polling import live_context
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on
from rules.body import Body
from rules.roster import Retire, Return
from rules.scores import Scores


@require_safe
@members_only
def roster(request: SignedInRequest, seat: Membership) -> HttpResponse:
    looking = Looking(request, seat)
    return render(request, "characters/list.html", looking.context(roster=roster_of(looking.sight)))


@require_safe
@members_only
def character(request: SignedInRequest, seat: Membership, who: str) -> HttpResponse:
    looking = Looking(request, seat, only=who)
    particulars = particulars_of(looking.sight, _own_body(looking, who))
    return render(request, "characters/page.html", live_context(looking) | {"about": particulars})


@members_only
def new_character(request: SignedInRequest, seat: Membership) -> HttpResponse:
    looking = Looking(request, seat)
    body, former = request.GET.get("body", ""), request.POST.get("former_body")
    title, figures = BODIES.get(body, ("", {}))
    form = CharacterForm(
        posted(request) if former is None else None,
        seat.campaign,
        as_gm=seat.is_gm,
        scores=Scores(**figures, npc=seat.is_gm and "npc" in request.GET),
        initial={"name": title if "npc" in request.GET else ""},
        new=True,
    )
    if former is not None:
        form.change_body(request.POST, former, body)
    if form.is_valid():
        with refusals_on(form):
            characters.add_characters(
                seat,
                scores=form.scores,
                count=form.cleaned_data.get("count") or 1,
                party=looking.party,
                key=form.cleaned_data["key"],
                **form.details(),
            )
            return redirect(looking.board_url())
    return render(
        request, "characters/form.html", looking.context(form=form, bodies=BODIES, who=None)
    )


@members_only
def edit_character(request: SignedInRequest, seat: Membership, who: str) -> HttpResponse:
    looking = Looking(request, seat, only=who)
    body, row = _own_body(looking, who), seat.campaign.characters.get(key=who)
    if looking.viewing_as:
        raise PermissionDenied
    notes = {"gm_notes": row.gm_notes, "player": row.player_id} if seat.is_gm else {}
    form = CharacterForm(
        posted(request),
        seat.campaign,
        as_gm=seat.is_gm,
        scores=body.scores,
        initial={"name": row.name, **notes},
        scores_fixed=not (body.alive and (seat.is_gm or not play_has_begun(seat.campaign))),
    )
    if form.is_valid():
        with refusals_on(form):
            changes, key = form.changes_to(body.scores), form.cleaned_data["key"]
            characters.edit_character(seat, who, changes, key=key, **form.details())
            messages.success(request, f"{form.cleaned_data['name']} is saved.")
            return redirect("character", seat.campaign_id, who)
    return render(request, "characters/form.html", looking.context(form=form, bodies={}, who=who))


@require_POST
@gms_only
def retire_character(request: SignedInRequest, seat: Membership, who: str) -> HttpResponse:
    step = Return if "return" in request.POST else Retire
    deed = Deed([step.model_construct(who=who)], key_of(request, who))
    with refusals_as_messages(request):
        try:
            dispatch(seat, deed, confirmed=request.POST.get("confirmed", ""))
        except NeedsConfirmation as warning:
            name = seat.campaign.characters.get(key=who).name
            context = {"name": name, "warning": warning, "key": new_key()}
            return campaign_page(request, seat, "characters/retire.html", **context)
    return redirect("characters", seat.campaign_id)


def _own_body(looking: Looking, who: str) -> Body:
    if who not in looking.world.bodies or not looking.sight.knows_fully(who):
        raise Http404
    return looking.world.bodies[who]
