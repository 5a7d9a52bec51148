"""For a group that moves in: the GM adds its characters together, and each player claims one."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.forms.characters.group import GroupForm, NewcomerFormSet
from campaigns.models import Membership
from campaigns.services.characters import claiming, moving_in
from campaigns.views.access import SignedInRequest, gms_only, members_only
from campaigns.views.scope import PageScope
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on


@gms_only
def new_characters(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope, campaign = PageScope(request, member), member.campaign
    members = {each.pk: each for each in campaign.memberships.select_related("user")}
    form = GroupForm(posted(request), initial={"players_claim": campaign.players_claim})
    rows = NewcomerFormSet(posted(request), form_kwargs={"campaign": campaign, "members": members})
    if form.is_valid() and rows.is_valid():
        with refusals_on(form):
            moving_in.add_group(member, rows.newcomers, scope.party, **form.cleaned_data)
            return redirect(scope.board_url())
    return render(request, "characters/group.html", scope.context(form=form, rows=rows))


@require_POST
@members_only
def claim_character(request: SignedInRequest, member: Membership) -> HttpResponse:
    with refusals_as_messages(request):
        claiming.claim_character(member, request.POST.get("who", ""))
    return redirect("board", member.campaign_id)
