"""What a reverse proxy says of a request, and a line in the log when it is set up wrongly."""

import logging
import re
import time
from functools import lru_cache
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import csrf

from campaigns.config.middleware import Handler

logger = logging.getLogger(__name__)

HEALTH_PATH = "/healthz"
REPEAT_SECONDS = 600
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([^:]+):\d+")


def public_address(get_response: Handler) -> Handler:
    """Answer only to the site's own names, and as the public address when a proxy asks."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == HEALTH_PATH:  # a probe calls a container by whatever address it has
            request.META["HTTP_HOST"] = "localhost"
            return get_response(request)
        try:
            request.get_host()
        except DisallowedHost:
            _advise(
                f"A request for another host than {settings.SITE_HOST} was refused. "
                "Check WOUNDCLOCK_URL, and that any proxy passes on the Host header."
            )
            return render(request, "400.html", status=HTTPStatus.BAD_REQUEST)
        if "HTTP_X_FORWARDED_PROTO" in request.META and settings.PUBLIC_URL:
            # Links in account emails are built from it, and a proxy may drop it or its port.
            request.META["HTTP_HOST"] = urlsplit(settings.PUBLIC_URL).netloc
        elif settings.SECURE_SSL_REDIRECT:
            _advise(
                "A request without X-Forwarded-Proto was redirected to HTTPS. "
                "If the proxy never sets that header, browsers are redirected in a loop."
            )
        return get_response(request)

    return middleware


def client_address(get_response: Handler) -> Handler:
    """Behind a proxy, have rate limits count each client, and not the proxy for all of them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "")
        if address := _client_in(forwarded):
            request.META["REMOTE_ADDR"] = address
        elif (forwarded or settings.PROXY_COUNT) and request.path != HEALTH_PATH:
            _advise(
                f"With WOUNDCLOCK_PROXIES at {settings.PROXY_COUNT}, X-Forwarded-For gave no "
                "client's address, so clients behind the proxy share one limit on sign-ins."
            )
        return get_response(request)

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's page. A stale form is the visitor's to mend, but a wrong origin the operator's."""
    if request.headers.get("Origin") == "null" or "no Referer" in reason:
        _advise(
            "A form was refused because the browser hid where it came from. "
            "Check that no proxy adds Referrer-Policy: no-referrer, or drops Origin."
        )
    elif reason.startswith(("Origin", "Referer")):
        _advise(
            f"A form was refused because it came from another address than {settings.SITE_URL}. "
            "Check the scheme, host and port in WOUNDCLOCK_URL."
        )
    return csrf.csrf_failure(request, reason)


def _client_in(forwarded: str) -> str | None:
    # Each proxy appends whom it heard from. What stands before that, the client made up.
    hops = forwarded.replace(",", " ").split()
    if not 0 < settings.PROXY_COUNT <= len(hops):
        return None
    hop = hops[-settings.PROXY_COUNT]
    if match := _WITH_PORT.fullmatch(hop):
        hop = match[1] or match[2]
    try:
        return str(ip_address(hop))
    except ValueError:
        return None


def _advise(advice: str) -> None:
    """Anyone can set these off, so none quotes the request, and each is said only now and then."""
    say_once(advice, period=time.monotonic() // REPEAT_SECONDS)


@lru_cache(maxsize=16)
def say_once(advice: str, period: float) -> None:
    logger.warning(advice)
