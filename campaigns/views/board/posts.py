"""The "For your post" and "Since you last looked" cards."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render

from campaigns.discord import posting
from campaigns.forms.posts import PostStyleForm
from campaigns.models import Markup, Membership
from campaigns.services import looks, posts
from campaigns.services.errors import Refusal
from campaigns.sheets.members.membership import membership_sheet
from campaigns.sheets.posts.news import ROUND, post_sheet
from campaigns.sheets.posts.recap import RecapSheet, recap_for
from campaigns.views.access import SignedInRequest, members_only
from campaigns.views.scope import PageScope


@members_only
def post_text(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope, refusal, sent = PageScope(request, member), "", False
    if request.method == "POST":
        try:
            _remember(request, scope)
            sent = "discord" in request.POST
        except Refusal as refused:
            refusal = str(refused)
    if request.POST.get("discord") == ROUND:  # the fight screen has neither card
        return render(request, "players/sent.html", {"refusal": refusal, "sent": sent})
    context = scope.context(**post_context(scope, refusal), recap=recap_of(scope), sent=sent)
    return render(request, "players/post_changed.html", context)


def recap_of(scope: PageScope, *, opening: bool = False) -> RecapSheet | None:
    """Give "Since you last looked". Only opening the board counts as a look; a poll does not."""
    if scope.guest or scope.only:
        return None
    if opening and not scope.viewing_as:
        return looks.note_look(scope.member, scope.visibility, scope.party_state)
    return recap_for(scope.viewing_as or scope.member, scope.visibility, scope.party_state)


def post_context(scope: PageScope, refusal: str = "") -> dict[str, Any]:
    poster = scope.viewing_as or scope.member
    return {
        "post": post_sheet(poster, scope.party_state.id, scope.visibility.records),
        "can_post": posting.may_post(poster, scope.visibility.campaign_state, scope.party_state.id),
        "poster": membership_sheet(poster),
        "markups": Markup.choices,
        "refusal": refusal,
    }


def _remember(request: SignedInRequest, scope: PageScope) -> None:
    if scope.viewing_as:
        raise PermissionDenied
    member, party, data = scope.member, scope.party_state.id, request.POST
    if which := data.get("discord"):
        posting.post_for(member, party, which, data.get("stamp", ""))
    elif "copied" in data or "posted" in data:
        if stamp := data.get("copied"):
            posts.note_copy(member, party, stamp)
        if stamp := data.get("posted"):
            posts.mark_posted(member, party, stamp)
    elif "bring_back" in data:
        posts.bring_back(member, party)
    elif "seen" in data:
        looks.catch_up(member, scope.visibility, scope.party_state)
    elif (form := PostStyleForm(request.POST)).is_valid():
        posts.choose_style(scope.member, **form.cleaned_data)
