"""From a request to what its viewer may know."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.models import Membership
from campaigns.services import disk
from campaigns.services.settling import look, note_visit
from campaigns.sheets.clock import Times
from campaigns.sheets.seats import seat_sheet
from campaigns.sheets.sight import Viewer

SCOPE = ("party", "as", "only")


class Looking:
    """`?party=` picks a party, `?only=` a character, and `?as=` shows a GM a player's view."""

    guest = False

    def __init__(self, request: HttpRequest, seat: Membership, only: str | None = None) -> None:
        self.seat = seat
        viewer, self.viewing_as = Viewer.of(seat), None
        if seat.is_gm and (other := request.GET.get("as")):
            seats = seat.campaign.memberships.select_related("user")
            self.viewing_as = get_object_or_404(seats, pk=other)
            viewer = viewer.as_player(other)
        self.sight = look(viewer)
        # A forgotten tab that polls is no visitor, and a long absence must pause the clock first.
        if "HX-Request" not in request.headers and not self.sight.overdue:
            with disk.unless_full():
                note_visit(seat.campaign)
        self.only = only or request.GET.get("only")
        self.world = self.sight.world(request.GET.get("party"), self.only)
        # For a GM's writes: a page left open on a party that has rejoined must not move another.
        self.party = (self.sight.is_gm and request.GET.get("party")) or self.world.id

    def query(self, **more: object) -> str:
        """To end an address with, so that it keeps this point of view."""
        party = self.world.id if len(self.sight.worlds) > 1 else None
        scope = {"party": party, "as": self.viewing_as and self.viewing_as.pk, "only": self.only}
        kept = {name: value for name, value in (scope | more).items() if value not in (None, "")}
        return f"?{urlencode(kept)}" if kept else ""

    def board_url(self) -> str:
        return reverse("board", args=[self.seat.campaign_id]) + self.query(only=None)

    def context(self, **more: Any) -> dict[str, Any]:
        # Macros do not see the context, so they are handed this part of it as `view`.
        view = {
            "campaign_id": self.seat.campaign_id,
            "is_gm": self.sight.is_gm,
            "can_act": self.sight.is_gm and not self.sight.campaign.archived_at,
            "guest": self.guest,
            "username": None if self.guest or self.viewing_as else self.seat.user.username,
            "only": self.only,
            "viewing_as": self.viewing_as and self.viewing_as.user.username,
            "times": Times(self.sight, self.world),
            "query": self.query,
        }
        return {"seat": seat_sheet(self.seat), "view": view, **view, **more}


class GuestLooking(Looking):
    """Through a share link, whose point of view no address can change."""

    guest = True

    def __init__(self, viewer: Viewer) -> None:
        self.seat = Membership(campaign=viewer.campaign)  # never saved
        self.sight, self.viewing_as, self.only = look(viewer), None, None
        if not self.sight.own:
            raise Http404
        self.world = self.sight.world(who=viewer.character)
