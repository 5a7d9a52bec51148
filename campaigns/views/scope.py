"""From a request to what its viewer may know."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.models import Membership
from campaigns.services.clock.settling import look, note_visit
from campaigns.services.site import disk
from campaigns.sheets.clock.status import Times
from campaigns.sheets.members.membership import membership_sheet
from campaigns.sheets.visibility import Viewer

SCOPE = ("party", "as", "only")


class PageScope:
    """The point of view from which a page is drawn.

    `?party=` picks a party, `?only=` a character, and `?as=` shows a GM a player's view.
    """

    guest = False

    def __init__(self, request: HttpRequest, member: Membership, only: str | None = None) -> None:
        self.member = member
        viewer, self.viewing_as = Viewer.of(member), None
        if member.is_gm and (other := request.GET.get("as")):
            members = member.campaign.memberships.select_related("user")
            self.viewing_as = get_object_or_404(members, pk=other)
            viewer = viewer.as_player(other)
        self.visibility = look(viewer)
        # A forgotten tab that polls is no visitor, and a long absence must pause the clock first.
        if "HX-Request" not in request.headers and not self.visibility.overdue:
            with disk.unless_full():
                note_visit(member.campaign)
        self.only = only or request.GET.get("only")
        self.party_state = self.visibility.party_state(request.GET.get("party"), self.only)
        # For a GM's writes: a page left open on a party that has rejoined must not move another.
        self.party = (self.visibility.is_gm and request.GET.get("party")) or self.party_state.id

    def query(self, **more: object) -> str:
        """Give the query that keeps this point of view in an address."""
        party = self.party_state.id if len(self.visibility.party_states) > 1 else None
        scope = {"party": party, "as": self.viewing_as and self.viewing_as.pk, "only": self.only}
        kept = {name: value for name, value in (scope | more).items() if value not in (None, "")}
        return f"?{urlencode(kept)}" if kept else ""

    def board_url(self) -> str:
        return reverse("board", args=[self.member.campaign_id]) + self.query(only=None)

    def context(self, **more: Any) -> dict[str, Any]:
        # Macros do not see the context, so they are handed this part of it as `view`.
        view = {
            "campaign_id": self.member.campaign_id,
            "is_gm": self.visibility.is_gm,
            "can_act": self.visibility.is_gm and not self.visibility.campaign.archived_at,
            "guest": self.guest,
            "username": None if self.guest or self.viewing_as else self.member.user.username,
            "only": self.only,
            "viewing_as": self.viewing_as and self.viewing_as.user.username,
            "times": Times(self.visibility, self.party_state),
            "query": self.query,
        }
        return {"member": membership_sheet(self.member), "view": view, **view, **more}


class GuestScope(PageScope):
    """Through a share link, whose point of view no address can change."""

    guest = True

    def __init__(self, viewer: Viewer) -> None:
        self.member = Membership(campaign=viewer.campaign)  # never saved
        self.visibility, self.viewing_as, self.only = look(viewer), None, None
        if not self.visibility.own:
            raise Http404
        self.party_state = self.visibility.party_state(who=viewer.character)
