"""Webhook addresses: which are accepted, and what is really called."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from django.conf import settings

_DISCORD_HOST = re.compile(r"(\w+\.)?discord(app)?\.com")
_WEBHOOK_PATH = re.compile(r"/api(/v\d+)?(?P<webhook>/webhooks/\d+/[\w-]+)/?")
_WHERE = "In Discord, open the channel’s settings, then Integrations, Webhooks, Copy Webhook URL."


def why_unusable(address: str) -> str:
    """A name that leads to a private address is caught when it is called, not here."""
    parts = urlsplit(address)
    host, thread = parts.hostname or "", dict(parse_qsl(parts.query)).get("thread_id", "0")
    if not settings.PRIVATE_WEBHOOKS and _is_private(host):
        return "That is a private address, which this server may not call. Ask whoever runs it."
    if not settings.PRIVATE_WEBHOOKS and parts.scheme != "https":
        return "Use an address that begins with https://."
    if _DISCORD_HOST.fullmatch(host) and not _WEBHOOK_PATH.fullmatch(parts.path):
        return f"That is not a webhook’s address. {_WHERE}"
    if not thread.isdecimal():
        return "After thread_id=, put only the thread’s number."
    return ""


def endpoint(address: str, message: str = "") -> str:
    """Give the address to post to, or to edit a message at.

    Without `wait`, Discord would report success for a message that it has not saved.
    """
    parts = urlsplit(address)
    path, query = _versioned(parts), dict(parse_qsl(parts.query)) | {"wait": "true"}
    if message:
        path = f"{path.rstrip('/')}/messages/{message}"
        del query["wait"]
    return parts._replace(path=path, query=urlencode(query), fragment="").geturl()


def _versioned(parts: SplitResult) -> str:
    """A copied address names no version, and old ones gave `retry_after` in milliseconds."""
    path = _WEBHOOK_PATH.fullmatch(parts.path)
    if path and _DISCORD_HOST.fullmatch(parts.hostname or ""):
        return f"/api/v10{path['webhook']}"
    return parts.path


def _is_private(host: str) -> bool:
    with suppress(ValueError):
        return not ip_address(host).is_global
    return host == "localhost"
