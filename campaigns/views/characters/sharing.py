"""A character's share link, and the read-only board behind it."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from zoneinfo import ZoneInfo

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.forms.members.time_zones import time_zone_choices
from campaigns.models import Membership
from campaigns.services.characters import sharing
from campaigns.sheets.characters.sharing import share_path, viewer_by_link
from campaigns.sheets.visibility import Viewer
from campaigns.views.access import SignedInRequest, members_only
from campaigns.views.board.polling import changes_for, live_context, nothing_new
from campaigns.views.pages import campaign_page
from campaigns.views.scope import GuestScope, PageScope
from campaigns.views.submitting import refusals_as_messages
from campaigns.views.throttling import View


@members_only
def share_link(request: SignedInRequest, member: Membership, who: str) -> HttpResponse:
    visibility = PageScope(request, member).visibility
    if who not in visibility.cast or not visibility.knows_fully(who):
        raise Http404
    if request.method == "POST":
        with refusals_as_messages(request):
            (sharing.stop_sharing if "revoke" in request.POST else sharing.share)(member, who)
        return redirect("share_link", member.campaign_id, who)
    path = share_path(member.campaign, who)
    address = request.build_absolute_uri(path) if path else ""
    return campaign_page(
        request,
        member,
        "players/share_link.html",
        who=who,
        name=visibility.name(who),
        address=address,
    )


def by_link(view: Callable[[HttpRequest, Viewer], HttpResponse]) -> View:
    """Hand the view the link's viewer in place of its token, and keep the address to itself."""

    @require_safe
    @wraps(view)
    def checked(request: HttpRequest, token: str) -> HttpResponse:
        try:
            response = view(request, _viewer(token, request.GET.get("zone", "")))
        except Http404:
            response = render(request, "errors/dead_link.html", status=HTTPStatus.NOT_FOUND)
            response["HX-Refresh"] = "true"  # so that an open page does not stay as it was
        response["Referrer-Policy"] = "no-referrer"
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return checked


@by_link
def shared(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "players/shared.html", live_context(request, GuestScope(viewer)))


@by_link
def shared_poll(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    watcher = f"{viewer.campaign.pk}:{viewer.character}:{viewer.zone}"
    if nothing_new(request, watcher, viewer.campaign.revision):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return changes_for(request, GuestScope(viewer), watcher)


def _viewer(token: str, zone: str) -> Viewer:
    viewer = viewer_by_link(token, ZoneInfo(zone if zone in time_zone_choices() else "UTC"))
    if viewer is None:
        raise Http404
    return viewer
