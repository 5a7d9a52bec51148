"""The messages of an answer that come after the HTTP response, sent with its token."""

import logging
import time
from collections.abc import Sequence
from http import HTTPStatus
from urllib.parse import quote

import requests
from django.conf import settings

from campaigns.discord.commands.replies import Message

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10
WAITS = (0.5, 1, 2, 4)  # before each further try
_LONGEST_WAIT = 30
# Until the HTTP response has reached it, Discord does not know the token.
_PASSING = (HTTPStatus.NOT_FOUND, HTTPStatus.TOO_MANY_REQUESTS)


def api_session() -> requests.Session:
    session = requests.Session()
    session.headers["User-Agent"] = f"DiscordBot ({settings.SITE_URL}, 1) Woundclock"
    return session


def send(token: str, messages: Sequence[Message], original: Message | None = None) -> None:
    """Fill in a deferred answer with `original`, then post the messages in order."""
    path = f"webhooks/{settings.DISCORD_APPLICATION_ID}/{quote(token, safe='')}"
    address = f"{settings.DISCORD_API}/{path}"
    calls = [("PATCH", f"{address}/messages/@original", original)] if original else []
    calls += [("POST", address, message) for message in messages]
    with api_session() as http:
        for call in calls:
            if trouble := _deliver(http, *call):
                logger.warning("An answer did not reach Discord: %s", trouble)
                return


def _deliver(http: requests.Session, method: str, address: str, message: Message) -> str:
    """Give what went wrong, if anything, in words that never quote the token."""
    for wait in (*WAITS, None):
        try:
            answer = http.request(method, address, json=message, timeout=TIMEOUT_SECONDS)
        except requests.RequestException:
            if method == "POST" or wait is None:  # it may have arrived, and would then show twice
                return "no connection"
            time.sleep(wait)
            continue
        passing = answer.status_code in _PASSING or answer.status_code >= 500
        if not passing or wait is None:
            break
        time.sleep(max(wait, _asked_wait(answer)))
    return "" if answer.ok else f"error {answer.status_code}"


def _asked_wait(answer: requests.Response) -> float:
    seconds = answer.headers.get("Retry-After", "")
    return min(int(seconds[:9]), _LONGEST_WAIT) if seconds.isdecimal() else 0
