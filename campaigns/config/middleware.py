import logging
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import BadRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from redis import RedisError

from campaigns.services.site import disk

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]
OUTAGES = (OperationalError, InterfaceError, RedisError)


def no_store(get_response: Handler) -> Handler:
    """Have no browser or proxy keep an answer, where the next person at it could call it up."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "immutable" not in response.get("Cache-Control", ""):  # a bundle of static files
            response["Cache-Control"] = "no-store"
        return response

    return middleware


class ScreeningMiddleware(MiddlewareMixin):
    """Turn away what no page should have to think of: a vast body, or text that none can store."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if length.isdecimal() and float(length) > settings.MAX_REQUEST_BYTES:
            return render(request, "400.html", status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return None

    def process_view(self, request: HttpRequest, *view: object) -> None:
        """PostgreSQL will not even look for a NUL. The API refuses one in its own words."""
        if request.resolver_match and request.resolver_match.namespace == "api":
            return
        sent = (text for data in (request.GET, request.POST) for _, v in data.lists() for text in v)
        if any("\0" in text for text in (request.path, *sent)):
            raise BadRequest("A NUL character was sent.")


class OutageMiddleware(MiddlewareMixin):
    """Say so plainly when the database or Redis is away."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OUTAGES):
            return None
        if disk.note_if_full(error):
            logger.error("The database's disk is full: %s", error)
        else:
            logger.error("The database or Redis did not answer", exc_info=error)
        return HttpResponse(
            "Woundclock cannot reach its storage just now. Try again in a minute.",
            status=503,
            content_type="text/plain; charset=utf-8",
            headers={"Retry-After": "60"},
        )
