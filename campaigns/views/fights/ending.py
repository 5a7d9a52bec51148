"""Beginning a fight, ending it, and seeing to the wounded."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.forms.fights import EndFightForm
from campaigns.models import Membership, Party
from campaigns.models.keys import new_key
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.actions.submitting import submit
from campaigns.services.fights.aftermath import tend_all
from campaigns.sheets.fights.aftermath import aftermath_of, latest_ending
from campaigns.sheets.fights.fighters import read_fight
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.actions.buttons import key_of
from campaigns.views.fights.foes import gm_scope
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on
from rules.common.fights import BeginCombat, Fight


@require_POST
@gms_only
def begin_fight(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = gm_scope(request, member)
    if not Fight.of(scope.party_state).under_way:
        with refusals_as_messages(request):
            submit(member, ActionDraft([BeginCombat()], key_of(request, "begin")), scope.party)
    return redirect(scope.board_url())


@gms_only
def end_fight(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = gm_scope(request, member)
    afterwards = reverse("aftermath", args=[member.campaign_id]) + scope.query()
    fight = read_fight(scope.visibility, scope.party_state)
    if fight is None and request.method == "POST":  # it has been ended already
        return redirect(afterwards)
    form = EndFightForm(posted(request), [each.card for each in fight.foes] if fight else [])
    if form.is_valid():
        with refusals_on(form):
            submit(member, form.draft(member.campaign.ruleset), scope.party)
            return redirect(afterwards)
    return render(request, "fights/end.html", scope.context(form=form, fight=fight))


@gms_only
def aftermath(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope = gm_scope(request, member)
    if request.method == "POST":
        with refusals_as_messages(request):
            tend_all(member, key_of(request, "tend"), scope.party, request.POST.get("stamp", ""))
            messages.success(request, "They are being tended.")
            return redirect(scope.board_url())
        return redirect(request.get_full_path())
    context = scope.context(
        aftermath=aftermath_of(scope.visibility, scope.party_state),
        ending=latest_ending(scope.visibility, scope.party_state),
        clock_waits=scope.visibility.parties[scope.party_state.id].paused_for == Party.Pause.FIGHT,
        key=new_key(),
    )
    return render(request, "fights/aftermath.html", context)
