"""Keeping a board fresh, for a member or through a share link. Its token is what it shows."""

from http import HTTPStatus
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django_htmx.http import trigger_client_event

from campaigns.sheets.board import board_sheet
from campaigns.sheets.clock.status import stays_fresh_until
from campaigns.sheets.stamps import stamp_of
from campaigns.views.scope import SCOPE, PageScope

# What changes how the same sheet is drawn.
_DRAWN_SETTINGS = (
    "calendar",
    "start_time",
    "points_name",
    "endurance_name",
    "open_party",
    "archived_at",
)


def live_context(scope: PageScope) -> dict[str, Any]:
    sheet = board_sheet(scope.visibility, scope.party_state, only=scope.only)
    inbox = (scope.viewing_as or scope.member).inbox_version
    settings = [getattr(scope.visibility.campaign, name) for name in _DRAWN_SETTINGS]
    token = stamp_of(
        (sheet, scope.visibility.is_gm, str(scope.visibility.viewer.zone), inbox, settings)
    )
    return scope.context(board=sheet, token=token)


def nothing_new(request: HttpRequest, watcher: str, revision: int) -> bool:
    token, fresh_until = cache.get(_poll_key(request, watcher, revision), (None, None))
    return bool(token) and token == request.GET.get("token") and timezone.now() < fresh_until


def changes_for(request: HttpRequest, scope: PageScope, watcher: str) -> HttpResponse:
    context = live_context(scope)
    seen = context["token"], stays_fresh_until(scope.visibility, scope.party_state)
    cache.set(_poll_key(request, watcher, scope.visibility.campaign.revision), seen, timeout=600)
    if context["token"] == request.GET.get("token"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    response = render(request, "board/changed.html", context)
    return trigger_client_event(response, "board-changed", after="settle")


def _poll_key(request: HttpRequest, watcher: str, revision: int) -> str:
    return f"poll:{watcher}:{revision}:{stamp_of([request.GET.get(name) for name in SCOPE])}"
