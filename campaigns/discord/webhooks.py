"""Discord's calls for a webhook: to post a message, and to look for, edit or delete one."""

import re
from collections.abc import Sequence
from datetime import timedelta
from http import HTTPStatus
from typing import Annotated, NamedTuple, TypeVar

import msgspec
from django.conf import settings
from requests import Response
from requests_hardened import Config, HTTPSession
from requests_hardened.ip_filter import InvalidIPAddress

from campaigns.discord.addresses import endpoint
from campaigns.notify.links import link_to
from campaigns.services.alerts.delivering import DeliveryError, RejectedError
from campaigns.sheets.posts.markup import escape_markdown, length_of


class NeedsGmError(DeliveryError):
    """Worth another try, but none will succeed until a GM has changed something."""


class GoneError(RejectedError):
    """The webhook will never take any message."""


class ThreadArchivedError(RejectedError):
    """The thread has been quiet for so long that its messages cannot be edited."""


class MessageGoneError(RejectedError):
    """Someone has deleted the message that was to be edited. The webhook itself still works."""


class Acceptance(NamedTuple):
    """What Discord said of a call that it took."""

    message: str  # its id
    rest: timedelta | None  # until the rate limit allows another


LONGEST_CONTENT = 2000
TIMEOUT_SECONDS = 10
_LONGEST_ANSWER = 32_768
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# A 403 is most often Discord's front door blocking this server for a while.
_PASSING = (HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_TIMEOUT)
# Discord's own codes say more than the status: a 404 may be for the webhook, or only its thread.
_BY_CODE: dict[int, tuple[type[DeliveryError], str]] = {
    10003: (NeedsGmError, "The thread is not there. Paste the address with another thread_id."),
    10008: (MessageGoneError, "The message has been deleted."),
    10015: (GoneError, "The webhook has been deleted."),
    50027: (GoneError, "The end of the webhook’s address is wrong."),
    50083: (ThreadArchivedError, "The thread is archived."),
    160005: (NeedsGmError, "The thread is locked. Unlock it in Discord, or choose another."),
    220001: (NeedsGmError, "A forum needs ?thread_id= and a thread’s number after the address."),
}


class _ErrorBody(msgspec.Struct):
    code: int = 0
    retry_after: Annotated[float, msgspec.Meta(ge=0, le=1e9)] | None = None


class _SentMessage(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{0,20}$")] = ""


_Body = TypeVar("_Body", _ErrorBody, _SentMessage)


def post(address: str, content: str, mentions: Sequence[str] = ()) -> Acceptance:
    """Post a message. It can mention the users with these ids, and nobody else."""
    return _call("POST", endpoint(address), _payload(content, mentions))


def edit(address: str, message: str, content: str) -> Acceptance:
    return _call("PATCH", endpoint(address, message), _payload(content))


def look_for(address: str, message: str) -> Acceptance:
    return _call("GET", endpoint(address, message))


def delete(address: str, message: str) -> Acceptance:
    return _call("DELETE", endpoint(address, message))


def content_of(campaign_id: str, name: str, lines: list[str], mentions: Sequence[str] = ()) -> str:
    """Write an alert as one post, however much there is to say: what does not fit is counted."""
    title = " ".join([f"**{escape_markdown(name)}**", *(f"<@{each}>" for each in mentions)])
    link = f"<{link_to('board', campaign_id)}>"
    for count in range(len(lines), -1, -1):
        rest = [f"And {len(lines) - count} more."] if count < len(lines) else []
        content = "\n".join([title, *map(escape_markdown, lines[:count]), *rest, link])
        if length_of(content) <= LONGEST_CONTENT:
            break
    return content


def _payload(content: str, mentions: Sequence[str] = ()) -> dict[str, object]:
    allowed = {"parse": [], "users": mentions} if mentions else {"parse": []}
    return {"content": content, "allowed_mentions": allowed}


def _call(method: str, url: str, payload: dict[str, object] | None = None) -> Acceptance:
    # The errors of requests quote the address, so none of them may travel further.
    try:
        with _session() as http, http.request(method, url, json=payload, stream=True) as answer:
            _check(answer)
            return Acceptance(_body(answer, _SentMessage).id, _rest(answer))
    except InvalidIPAddress:
        raise GoneError("The address is a private one, which this server may not call.") from None
    except (OSError, ValueError):
        raise DeliveryError("The webhook could not be reached.") from None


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
    body = _body(answer, _ErrorBody)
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


def _body(answer: Response, shape: type[_Body]) -> _Body:
    """Discord's front door answers in HTML, and other receivers as they like."""
    start = b""
    for chunk in answer.iter_content(_LONGEST_ANSWER):
        start += chunk
        if len(start) >= _LONGEST_ANSWER:
            break
    try:
        return msgspec.json.decode(start, type=shape)
    except msgspec.DecodeError:
        return shape()


def _rest(answer: Response) -> timedelta | None:
    """How long until the next call is allowed, if this was the last that the rate limit had."""
    seconds = answer.headers.get("X-RateLimit-Reset-After", "")
    spent = answer.headers.get("X-RateLimit-Remaining") == "0"
    known = re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", seconds)
    return timedelta(seconds=float(seconds)) if spent and known else None


def _retry_after(answer: Response, body: _ErrorBody) -> timedelta | None:
    if body.retry_after is not None:
        return timedelta(seconds=body.retry_after)
    seconds = answer.headers.get("Retry-After", "")  # all that Discord's front door sends
    return timedelta(seconds=int(seconds[:9])) if seconds.isdecimal() else None
