"""Keeping a board fresh, for a member or through a share link. Its token is what it shows."""

from http import HTTPStatus
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django_htmx.http import trigger_client_event

from campaigns.sheets.board import board_sheet
from campaigns.sheets.clock import stays_fresh_until
from campaigns.sheets.stamps import stamp_of
from campaigns.views.looking import SCOPE, Looking

# What changes how the same sheet is drawn.
_DRAWN_SETTINGS = (
    "calendar",
    "start_time",
    "points_name",
    "endurance_name",
    "open_party",
    "archived_at",
)


def live_context(looking: Looking) -> dict[str, Any]:
    sheet = board_sheet(looking.sight, looking.world, only=looking.only)
    inbox = (looking.viewing_as or looking.seat).inbox_version
    settings = [getattr(looking.sight.campaign, name) for name in _DRAWN_SETTINGS]
    token = stamp_of((sheet, looking.sight.is_gm, str(looking.sight.viewer.zone), inbox, settings))
    return looking.context(board=sheet, token=token)


def nothing_new(request: HttpRequest, watcher: str, revision: int) -> bool:
    token, fresh_until = cache.get(_poll_key(request, watcher, revision), (None, None))
    return bool(token) and token == request.GET.get("token") and timezone.now() < fresh_until


def changes_for(request: HttpRequest, looking: Looking, watcher: str) -> HttpResponse:
    context = live_context(looking)
    seen = context["token"], stays_fresh_until(looking.sight, looking.world)
    cache.set(_poll_key(request, watcher, looking.sight.campaign.revision), seen, timeout=600)
    if context["token"] == request.GET.get("token"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    response = render(request, "board/changed.html", context)
    return trigger_client_event(response, "board-changed", after="settle")


def _poll_key(request: HttpRequest, watcher: str, revision: int) -> str:
    return f"poll:{watcher}:{revision}:{stamp_of([request.GET.get(name) for name in SCOPE])}"
