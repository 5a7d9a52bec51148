"""The "For your post" card."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render

from campaigns.forms.posts import PostStyleForm
from campaigns.models import Markup, Membership
from campaigns.services import posts
from campaigns.services.errors import Refusal
from campaigns.sheets.posts import post_sheet
from campaigns.sheets.seats import seat_sheet
from campaigns.views.access import SignedInRequest, members_only
from campaigns.views.looking import Looking


@members_only
def post_text(request: SignedInRequest, seat: Membership) -> HttpResponse:
    looking, refusal = Looking(request, seat), ""
    if request.method == "POST":
        try:
            _remember(request, looking)
        except Refusal as refused:
            refusal = str(refused)
    poster = looking.viewing_as or seat
    post = post_sheet(poster, looking.world.id)
    context = looking.context(
        post=post, poster=seat_sheet(poster), markups=Markup.choices, refusal=refusal
    )
    return render(request, "players/post.html", context)


def _remember(request: SignedInRequest, looking: Looking) -> None:
    if looking.viewing_as:
        raise PermissionDenied
    if stamp := request.POST.get("posted"):
        posts.mark_posted(looking.seat, looking.world.id, stamp)
    elif stamp := request.POST.get("copied"):
        posts.note_copy(looking.seat, looking.world.id, stamp)
    elif (form := PostStyleForm(request.POST)).is_valid():
        posts.choose_style(looking.seat, **form.cleaned_data)
