"""The "For your post" card."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render

from campaigns.forms.posts import PostStyleForm
from campaigns.models import Markup, Membership
from campaigns.services import posts
from campaigns.services.errors import Refusal
from campaigns.sheets.members.membership import membership_sheet
from campaigns.sheets.posts.news import post_sheet
from campaigns.views.access import SignedInRequest, members_only
from campaigns.views.scope import PageScope


@members_only
def post_text(request: SignedInRequest, member: Membership) -> HttpResponse:
    scope, refusal = PageScope(request, member), ""
    if request.method == "POST":
        try:
            _remember(request, scope)
        except Refusal as refused:
            refusal = str(refused)
    return render(request, "players/post.html", scope.context(**post_context(scope, refusal)))


def post_context(scope: PageScope, refusal: str = "") -> dict[str, Any]:
    poster = scope.viewing_as or scope.member
    return {
        "post": post_sheet(poster, scope.party_state.id),
        "poster": membership_sheet(poster),
        "markups": Markup.choices,
        "refusal": refusal,
    }


def _remember(request: SignedInRequest, scope: PageScope) -> None:
    if scope.viewing_as:
        raise PermissionDenied
    if stamp := request.POST.get("posted"):
        posts.mark_posted(scope.member, scope.party_state.id, stamp)
    elif stamp := request.POST.get("copied"):
        posts.note_copy(scope.member, scope.party_state.id, stamp)
    elif (form := PostStyleForm(request.POST)).is_valid():
        posts.choose_style(scope.member, **form.cleaned_data)
