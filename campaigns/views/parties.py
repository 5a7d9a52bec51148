"""Splitting up, naming the parties, and joining them again."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.forms.parties import NameForm, SplitForm
from campaigns.models import Membership
from campaigns.models.keys import new_key
from campaigns.services import parties
from campaigns.sheets.parties import party_sheet, pooled_stocks
from campaigns.sheets.prognosis import skip_outlook
from campaigns.sheets.stamps import stamp_of
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.buttons import key_of, one_click
from campaigns.views.looking import Looking
from campaigns.views.submitting import posted, refusals_as_messages, refusals_on


@gms_only
def manage(request: SignedInRequest, seat: Membership) -> HttpResponse:
    """Two small forms; the button that was pressed says which one was sent."""
    looking = Looking(request, seat)
    party = party_sheet(looking.sight, looking.world)
    renaming = "rename" in request.POST
    name = NameForm(
        request.POST if renaming else None, initial={"name": party.name}, auto_id="own_%s"
    )
    split = SplitForm(None if renaming else posted(request), party.members)
    if name.is_valid():
        with refusals_on(name):
            parties.rename(seat, looking.party, name.cleaned_data["name"])
            return _to_board(seat, party.id)
    if split.is_valid():
        with refusals_on(split):
            return _to_board(seat, parties.split(seat, **split.cleaned_data))
    everyone = [party_sheet(looking.sight, world) for world in looking.sight.worlds]
    context = looking.context(party=party, parties=everyone, name=name, split=split)
    return render(request, "parties/manage.html", context)


@gms_only
def join(request: SignedInRequest, seat: Membership, one: str, other: str) -> HttpResponse:
    looking = Looking(request, seat)
    sight = looking.sight
    worlds = sorted((each for each in sight.worlds if each.id in (one, other)), key=sight.game_time)
    if len(worlds) < 2:  # as after the first of two clicks
        return _to_board(seat, sight.world(one).id)
    behind, ahead = (party_sheet(sight, world) for world in worlds)
    host, _ = parties.host_and_guest(sight.saga, sight.parties[one], sight.parties[other])
    stamp = stamp_of((seat.campaign.log_version, behind.id))
    if request.POST.get("reviewed") == stamp:
        with refusals_as_messages(request):
            joined = parties.join(seat, one, other, key_of(request, "join"))
            if joined:
                messages.success(request, f"{behind.name} and {ahead.name} are together again.")
            return _to_board(seat, host.key if joined else behind.id)
    context = looking.context(
        behind=behind,
        ahead=ahead,
        host=sight.party_name(host.key),
        stocks=pooled_stocks(worlds, ahead.now),
        outlook=skip_outlook(sight, worlds[0], ahead.now) if behind.now < ahead.now else None,
        stale=request.POST.get("reviewed", stamp) != stamp,
        stamp=stamp,
        key=new_key(),
    )
    return render(request, "parties/join.html", context)


@require_POST
@gms_only
@one_click
def call_off(request: SignedInRequest, seat: Membership, party: str) -> None:
    parties.call_off(seat, party)


def _to_board(seat: Membership, party: str) -> HttpResponse:
    return redirect(reverse("board", args=[seat.campaign_id], query={"party": party}))
