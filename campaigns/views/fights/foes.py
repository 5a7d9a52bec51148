"""Adding foes, and the attacks that they and anyone else keep ready."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.forms.fights import FoesForm, SavedAttackForm, carriable_entries
from campaigns.models import Membership
from campaigns.models.keys import new_key
from campaigns.services.fights import attacks, foes
from campaigns.sheets.fights.attacks import attack_sheet, attacks_of, blows_to_save
from campaigns.sheets.fights.kinds import foe_kind_sheets
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.scope import PageScope
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on
from rules.common.fights import Fight

ATTACKS_ON_THE_FORM = 3


def gm_scope(request: SignedInRequest, member: Membership, only: str | None = None) -> PageScope:
    """Make the scope of a page that no player has, so that there is no viewing it as one."""
    scope = PageScope(request, member, only)
    if not scope.visibility.is_gm:
        raise Http404
    return scope


@gms_only
def add_foes(request: SignedInRequest, member: Membership) -> HttpResponse:
    """Add foes. `?kind=` fills the form in from a kind that is remembered."""
    scope, campaign, data = gm_scope(request, member), member.campaign, posted(request)
    kinds, entries = foe_kind_sheets(campaign), carriable_entries(campaign)
    kind = next((each for each in kinds if each.key == request.GET.get("kind")), None)
    scores = campaign.rules.scores(**kind.scores if kind else {})
    form = FoesForm(data, campaign, kind.name if kind else "", scores)
    weapons = [
        SavedAttackForm(data, campaign, entries, prefix=f"attack{n}", empty_permitted=True)
        for n in range(ATTACKS_ON_THE_FORM)
    ]
    if all([each.is_valid() for each in (form, *weapons)]):  # noqa: C419 (each must show its errors)
        with refusals_on(form):
            foes.add_foes(
                member,
                form.cleaned_data["name"],
                form.scores.model_dump(exclude_unset=True),
                [each.draft for each in weapons if each.has_changed()],
                count=form.cleaned_data["count"] or 1,
                hidden=form.cleaned_data["hidden"],
                begin=form.cleaned_data["begin"],
                party=scope.party,
                key=form.cleaned_data["key"],
            )
            return redirect(scope.board_url())
    context = {"form": form, "weapons": weapons, "kinds": kinds, "kind": kind, "key": new_key()}
    fighting = Fight.of(scope.party_state).under_way
    return render(request, "fights/add_foes.html", scope.context(**context, fighting=fighting))


@require_POST
@gms_only
def forget_foe_kind(request: SignedInRequest, member: Membership, key: str) -> HttpResponse:
    with refusals_as_messages(request):
        foes.forget_kind(member, key)
    return redirect("add_foes", member.campaign_id)


@gms_only
def saved_attacks(request: SignedInRequest, member: Membership, who: str) -> HttpResponse:
    """A character's attacks, a form for another, and the latest blows, which can be saved."""
    scope, campaign = gm_scope(request, member, who), member.campaign
    if who not in scope.party_state.bodies:
        raise Http404
    pressed = request.POST.keys() & {"remove", "blow"}
    form = SavedAttackForm(
        None if pressed else posted(request), campaign, carriable_entries(campaign)
    )
    if pressed:
        with refusals_as_messages(request):
            if "blow" in pressed:
                attacks.save_blow(member, who, request.POST["blow"])
                messages.success(request, f"It is saved for {scope.visibility.name(who)}.")
                return redirect(scope.board_url())
            attacks.remove_attack(member, request.POST["remove"])
        return redirect(request.get_full_path())
    if form.is_valid():
        with refusals_on(form):
            attacks.save_attack(member, who, form.draft)
            messages.success(request, f"{form.draft.name} is saved.")
            return redirect(scope.board_url())
    context = scope.context(
        form=form,
        name=scope.visibility.name(who),
        kind=campaign.foe_kinds.filter(key=campaign.characters.get(key=who).foe_kind)
        .values_list("name", flat=True)
        .first(),
        attacks=[attack_sheet(campaign, a, for_gm=True) for a in attacks_of(campaign, [who])[who]],
        blows=blows_to_save(campaign),
    )
    return render(request, "fights/attacks.html", context)
