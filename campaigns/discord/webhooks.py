"""Discord's Execute Webhook call."""

from datetime import timedelta
from http import HTTPStatus
from typing import Annotated

import msgspec
from django.conf import settings
from requests import Response
from requests_hardened import Config, HTTPSession
from requests_hardened.ip_filter import InvalidIPAddress

from campaigns.discord.addresses import endpoint
from campaigns.models import Campaign
from campaigns.notify.links import link_to
from campaigns.services.alerts.delivering import (
    DeliveryError,
    GoneError,
    NeedsGmError,
    RejectedError,
)
from campaigns.sheets.posts.markup import escape_markdown

LONGEST_CONTENT = 2000
TIMEOUT_SECONDS = 10
_LONGEST_ANSWER = 4096
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# A 403 is most often Discord's front door blocking this server for a while.
_PASSING = (HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_TIMEOUT)
# Discord's own codes say more than the status: a 404 may be for the webhook, or only its thread.
_BY_CODE: dict[int, tuple[type[DeliveryError], str]] = {
    10003: (NeedsGmError, "The thread is not there. Paste the address with another thread_id."),
    10015: (GoneError, "The webhook has been deleted."),
    50027: (GoneError, "The end of the webhook’s address is wrong."),
    160005: (NeedsGmError, "The thread is locked. Unlock it in Discord, or choose another."),
    220001: (NeedsGmError, "A forum needs ?thread_id= and a thread’s number after the address."),
}


class _ErrorBody(msgspec.Struct):
    code: int = 0
    retry_after: Annotated[float, msgspec.Meta(ge=0, le=1e9)] | None = None


def post(address: str, campaign: Campaign, lines: list[str]) -> None:
    payload = {"content": content_of(campaign, lines), "allowed_mentions": {"parse": []}}
    # The errors of requests quote the address, so none of them may travel further.
    try:
        with _session() as http, http.post(endpoint(address), json=payload, stream=True) as answer:
            _check(answer)
    except InvalidIPAddress:
        raise GoneError("The address is a private one, which this server may not call.") from None
    except (OSError, ValueError):
        raise DeliveryError("The webhook could not be reached.") from None


def content_of(campaign: Campaign, lines: list[str]) -> str:
    """One post, however much there is to say: what does not fit is counted."""
    title, link = f"**{escape_markdown(campaign.name)}**", f"<{link_to('board', campaign.id)}>"
    for count in range(len(lines), -1, -1):
        rest = [f"And {len(lines) - count} more."] if count < len(lines) else []
        content = "\n".join([title, *map(escape_markdown, lines[:count]), *rest, link])
        # Counting an emoji as two is safe whichever way the receiver counts it.
        if len(content.encode("utf-16-le")) <= 2 * LONGEST_CONTENT:
            break
    return content


def _session() -> HTTPSession:
    config = Config(
        ip_filter_enable=not settings.PRIVATE_WEBHOOKS,
        ip_filter_allow_loopback_ips=False,
        never_redirect=True,
        default_timeout=(TIMEOUT_SECONDS, TIMEOUT_SECONDS),
        user_agent_override=f"DiscordBot ({settings.SITE_URL}, 1) Woundclock",
    )
    session = HTTPSession(config)
    session.trust_env = False  # a GM's address gets none of the operator's .netrc or proxies
    return session


def _check(answer: Response) -> None:
    status = answer.status_code
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return
    body = _error_body(answer)
    if body.code in _BY_CODE:
        sort, why = _BY_CODE[body.code]
        raise sort(why)
    if status in _GONE:
        raise GoneError(f"The webhook has been deleted, or its address is wrong (error {status}).")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        raise DeliveryError("Discord has asked for a pause.", _retry_after(answer, body))
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status in _PASSING:
        raise DeliveryError(f"The webhook takes no posts just now (error {status}).")
    raise RejectedError(f"The webhook refused a post (error {status}).")


def _error_body(answer: Response) -> _ErrorBody:
    """Discord's front door answers in HTML, and other receivers as they like."""
    start = b""
    for chunk in answer.iter_content(_LONGEST_ANSWER):
        start += chunk
        if len(start) >= _LONGEST_ANSWER:
            break
    try:
        return msgspec.json.decode(start, type=_ErrorBody)
    except msgspec.DecodeError:
        return _ErrorBody()


def _retry_after(answer: Response, body: _ErrorBody) -> timedelta | None:
    if body.retry_after is not None:
        return timedelta(seconds=body.retry_after)
    seconds = answer.headers.get("Retry-After", "")  # all that Discord's front door sends
    return timedelta(seconds=int(seconds[:9])) if seconds.isdecimal() else None
