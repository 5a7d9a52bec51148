"""Keeping a board fresh, for a member or through a share link. Its token is what it shows."""

from http import HTTPStatus
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from campaigns.forms.actions import form_for
from campaigns.sheets.board import BoardSheet, board_sheet
from campaigns.sheets.clock.status import stays_fresh_until
from campaigns.sheets.posts.recap import RecapSheet
from campaigns.sheets.posts.status_lines import public_figures
from campaigns.sheets.requests import request_sheets
from campaigns.sheets.stamps import stamp_of
from campaigns.views.board.folding import open_cards
from campaigns.views.board.posts import post_context, recap_of
from campaigns.views.fights.screen import screen_context, shows_the_fight
from campaigns.views.scope import SCOPE, PageScope

# What changes how the same sheet is drawn.
_DRAWN_SETTINGS = (
    "calendar",
    "start_time",
    "points_name",
    "endurance_name",
    "open_party",
    "open_figures",
    "archived_at",
)


def live_context(request: HttpRequest, scope: PageScope) -> dict[str, Any]:
    """Gather what is needed to draw everything on a board but its forecasts."""
    return _context(request, scope, *_sheets_and_token(scope, opening=True))


def nothing_new(request: HttpRequest, watcher: str, revision: int) -> bool:
    token, fresh_until = cache.get(_poll_key(request, watcher, revision), (None, None))
    return bool(token) and token == request.GET.get("token") and timezone.now() < fresh_until


def changes_for(request: HttpRequest, scope: PageScope, watcher: str) -> HttpResponse:
    sheet, recap, token = _sheets_and_token(scope)
    seen = token, stays_fresh_until(scope.visibility, scope.party_state)
    cache.set(_poll_key(request, watcher, scope.visibility.campaign.revision), seen, timeout=600)
    if token == request.GET.get("token"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    template, context = "board/changed.html", _context(request, scope, sheet, recap, token)
    if request.GET.get("screen") == "fight":
        if not shows_the_fight(request, scope):
            return HttpResponseClientRefresh()  # it is over
        template, context = "fights/changed.html", context | screen_context(scope, context)
    response = render(request, template, context)
    if _lists_have_changed(request, scope):
        trigger_client_event(response, "lists-changed", after="settle")
    return trigger_client_event(response, "board-changed", after="settle")


def _sheets_and_token(
    scope: PageScope, *, opening: bool = False
) -> tuple[BoardSheet, RecapSheet | None, str]:
    visibility = scope.visibility
    sheet = board_sheet(visibility, scope.party_state, only=scope.only)
    inbox = (scope.viewing_as or scope.member).inbox_version
    settings = [getattr(visibility.campaign, name) for name in _DRAWN_SETTINGS]
    recap, figures = recap_of(scope, opening=opening), public_figures(visibility, scope.party_state)
    reader = visibility.is_gm, str(visibility.viewer.zone)
    return sheet, recap, stamp_of((sheet, recap, figures, reader, inbox, settings))


def _context(
    request: HttpRequest, scope: PageScope, sheet: BoardSheet, recap: RecapSheet | None, token: str
) -> dict[str, Any]:
    opened = open_cards(request, scope, sheet.characters)
    context = scope.context(board=sheet, recap=recap, token=token, open_cards=opened)
    if not scope.guest:
        context |= post_context(scope) | {"requests": request_sheets(scope.visibility)}
    return context


def _lists_have_changed(request: HttpRequest, scope: PageScope) -> bool:
    """Whether the form that a GM has open now offers other choices than those it shows."""
    visibility = scope.visibility
    form_class = form_for(visibility.campaign.ruleset, request.GET.get("form", ""))
    if form_class is None or not visibility.is_gm:
        return False
    form = form_class(None, visibility, scope.party_state, {})
    return form.lists_stamp != request.GET.get("lists")


def _poll_key(request: HttpRequest, watcher: str, revision: int) -> str:
    return f"poll:{watcher}:{revision}:{stamp_of([request.GET.get(name) for name in SCOPE])}"
