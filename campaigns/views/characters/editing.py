from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.forms.characters.editing import CharacterForm
from campaigns.models import Membership
from campaigns.models.keys import new_key
from campaigns.profiles import profile_of
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.actions.guards import NeedsConfirmation
from campaigns.services.actions.submitting import submit
from campaigns.services.campaign.founding import play_has_begun
from campaigns.services.characters import editing
from campaigns.sheets.characters.roster import particulars_of, roster_of
from campaigns.views.access import SignedInRequest, gms_only, members_only
from campaigns.views.actions.buttons import key_of
from campaigns.views.board.polling import live_context
from campaigns.views.pages import campaign_page
from campaigns.views.scope import PageScope
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on
from rules.body import Body
from rules.common.roster import Retire, Return


@require_safe
@members_only
def roster(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = PageScope(request, member)
    return render(
        request, "characters/list.html", scope.context(roster=roster_of(scope.visibility))
    )


@require_safe
@members_only
def character(request: SignedInRequest, member: Membership, who: str) -> HttpResponse:
    scope = PageScope(request, member, only=who)
    particulars = particulars_of(scope.visibility, _own_body(scope, who))
    context = live_context(request, scope) | {"about": particulars}
    return render(request, "characters/page.html", context)


@members_only
def new_character(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = PageScope(request, member)
    body, former = request.GET.get("body", ""), request.POST.get("former_body")
    bodies = profile_of(member.campaign.ruleset).bodies
    title, figures = bodies.get(body, ("", {}))
    form = CharacterForm(
        posted(request) if former is None else None,
        member.campaign,
        as_gm=member.is_gm,
        scores=member.campaign.rules.scores(**figures, npc=member.is_gm and "npc" in request.GET),
        initial={"name": title if "npc" in request.GET else ""},
        new=True,
    )
    if former is not None:
        form.change_body(request.POST, former, body)
    if form.is_valid():
        with refusals_on(form):
            editing.add_characters(
                member,
                scores=form.scores.model_dump(exclude_unset=True),
                count=form.cleaned_data.get("count") or 1,
                party=scope.party,
                key=form.cleaned_data["key"],
                **form.details(),
            )
            return redirect(scope.board_url())
    return render(
        request, "characters/form.html", scope.context(form=form, bodies=bodies, who=None)
    )


@members_only
def edit_character(request: SignedInRequest, member: Membership, who: str) -> HttpResponse:
    scope = PageScope(request, member, only=who)
    body, row = _own_body(scope, who), member.campaign.characters.get(key=who)
    if scope.viewing_as:
        raise PermissionDenied
    notes = {"gm_notes": row.gm_notes, "player": row.player_id} if member.is_gm else {}
    form = CharacterForm(
        posted(request),
        member.campaign,
        as_gm=member.is_gm,
        scores=body.scores,
        initial={"name": row.name, **notes},
        scores_fixed=not (body.alive and (member.is_gm or not play_has_begun(member.campaign))),
    )
    if form.is_valid():
        with refusals_on(form):
            changes, key = form.changes_to(body.scores), form.cleaned_data["key"]
            editing.edit_character(member, who, changes, key=key, **form.details())
            messages.success(request, f"{form.cleaned_data['name']} is saved.")
            return redirect("character", member.campaign_id, who)
    return render(request, "characters/form.html", scope.context(form=form, bodies={}, who=who))


@require_POST
@gms_only
def retire_character(request: SignedInRequest, member: Membership, who: str) -> HttpResponse:
    step = Return if "return" in request.POST else Retire
    draft = ActionDraft([step.model_construct(who=who)], key_of(request, who))
    with refusals_as_messages(request):
        try:
            submit(member, draft, confirmed=request.POST.get("confirmed", ""))
        except NeedsConfirmation as warning:
            name = member.campaign.characters.get(key=who).name
            context = {"name": name, "warning": warning, "key": new_key()}
            return campaign_page(request, member, "characters/retire.html", **context)
    return redirect("characters", member.campaign_id)


def _own_body(scope: PageScope, who: str) -> Body:
    if who not in scope.party_state.bodies or not scope.visibility.knows_fully(who):
        raise Http404
    return scope.party_state.bodies[who]
