"""Splitting up, naming the parties, and joining them again."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.forms.characters.parties import NameForm, SplitForm
from campaigns.models import Membership
from campaigns.models.keys import new_key
from campaigns.services.characters import parties
from campaigns.sheets.characters.parties import party_sheet, pooled_stocks
from campaigns.sheets.prognosis import skip_outlook
from campaigns.sheets.stamps import stamp_of
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.actions.buttons import key_of, one_click
from campaigns.views.scope import PageScope
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on


@gms_only
def manage(request: SignedInRequest, member: Membership) -> HttpResponse:
    """Two small forms; the button that was pressed says which one was sent."""
    scope = PageScope(request, member)
    party = party_sheet(scope.visibility, scope.party_state)
    renaming = "rename" in request.POST
    name = NameForm(
        request.POST if renaming else None, initial={"name": party.name}, auto_id="own_%s"
    )
    split = SplitForm(None if renaming else posted(request), party.members)
    if name.is_valid():
        with refusals_on(name):
            parties.rename(member, scope.party, name.cleaned_data["name"])
            return _to_board(member, party.id)
    if split.is_valid():
        with refusals_on(split):
            return _to_board(member, parties.split(member, **split.cleaned_data))
    everyone = [
        party_sheet(scope.visibility, party_state) for party_state in scope.visibility.party_states
    ]
    context = scope.context(party=party, parties=everyone, name=name, split=split)
    return render(request, "parties/manage.html", context)


@gms_only
def join(request: SignedInRequest, member: Membership, one: str, other: str) -> HttpResponse:
    scope = PageScope(request, member)
    visibility = scope.visibility
    party_states = sorted(
        (each for each in visibility.party_states if each.id in (one, other)),
        key=visibility.game_time,
    )
    if len(party_states) < 2:  # as after the first of two clicks
        return _to_board(member, visibility.party_state(one).id)
    behind, ahead = (party_sheet(visibility, party_state) for party_state in party_states)
    host, _ = parties.host_and_guest(
        visibility.campaign_state, visibility.parties[one], visibility.parties[other]
    )
    stamp = stamp_of((member.campaign.log_version, behind.id))
    if request.POST.get("reviewed") == stamp:
        with refusals_as_messages(request):
            joined = parties.join(member, one, other, key_of(request, "join"))
            if joined:
                messages.success(request, f"{behind.name} and {ahead.name} are together again.")
            return _to_board(member, host.key if joined else behind.id)
    context = scope.context(
        behind=behind,
        ahead=ahead,
        host=visibility.party_name(host.key),
        stocks=pooled_stocks(party_states, ahead.now),
        outlook=skip_outlook(visibility, party_states[0], ahead.now)
        if behind.now < ahead.now
        else None,
        stale=request.POST.get("reviewed", stamp) != stamp,
        stamp=stamp,
        key=new_key(),
    )
    return render(request, "parties/join.html", context)


@require_POST
@gms_only
@one_click
def call_off(request: SignedInRequest, member: Membership, party: str) -> None:
    parties.call_off(member, party)


def _to_board(member: Membership, party: str) -> HttpResponse:
    return redirect(reverse("board", args=[member.campaign_id], query={"party": party}))
