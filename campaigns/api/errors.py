"""Every refusal in one shape, with the field that it concerns."""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Annotated, Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from ninja import Query
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import BaseModel, Field

from campaigns.services.actions.guards import NeedsConfirmation
from campaigns.services.errors import CatchingUp, NotAllowed, Refusal, Stale
from campaigns.services.site.rates import TooOften
from rules.steps import InvalidStep, advice_on

# The services name fields as the pages' forms do.
_OUR_NAMES = {"when": "at", "span": "by"}
_STATUSES: dict[type[Refusal], HTTPStatus] = {
    NotAllowed: HTTPStatus.FORBIDDEN,
    CatchingUp: HTTPStatus.CONFLICT,
    Stale: HTTPStatus.CONFLICT,
    TooOften: HTTPStatus.TOO_MANY_REQUESTS,
}
_MOST_FAULTS = 20

Confirmed = Annotated[
    str | None,
    Query(
        max_length=64,
        description="Send it empty to be asked before a player character may die, as on the pages. "
        "Then send the `stamp` of the question to go ahead.",
    ),
]


class Fault(BaseModel):
    field: str | None
    message: str


class Refused(BaseModel):
    """The answer to a call that was turned down. Nothing has changed."""

    errors: list[Fault]


class Question(Refused):
    """The answer to a call that may kill a player character. Nothing has changed."""

    stamp: str = Field(description="To go ahead, send the call again with this as `confirmed`.")


def or_refused(answer: Any) -> dict[Any, Any]:
    """An operation's responses, for the OpenAPI document."""
    return {200: answer, frozenset({400, 401, 403, 404, 409, 413, 422, 429}): Refused}


def or_asked(answer: Any) -> dict[Any, Any]:
    """The responses of an operation that takes `confirmed`."""
    return or_refused(answer) | {HTTPStatus.PRECONDITION_REQUIRED.value: Question}


def _refuse(status: int, faults: Sequence[tuple[str | None, str]]) -> HttpResponse:
    errors = [Fault(field=field, message=message) for field, message in faults[:_MOST_FAULTS]]
    body = Refused(errors=errors).model_dump_json()
    return HttpResponse(body, status=status, content_type="application/json")


def _refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    field = refusal.field and _OUR_NAMES.get(refusal.field, refusal.field)
    faults = refusal.problems if isinstance(refusal, InvalidStep) else [(field, str(refusal))]
    response = _refuse(_STATUSES.get(type(refusal), HTTPStatus.UNPROCESSABLE_ENTITY), faults)
    if isinstance(refusal, TooOften | CatchingUp):
        response["Retry-After"] = refusal.wait if isinstance(refusal, TooOften) else 1
    return response


def _question(request: HttpRequest, asked: NeedsConfirmation) -> HttpResponse:
    question = Question(errors=[Fault(field="confirmed", message=str(asked))], stamp=asked.stamp)
    status = HTTPStatus.PRECONDITION_REQUIRED
    return HttpResponse(question.model_dump_json(), status=status, content_type="application/json")


def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults: list[Any] = error.errors
    return _refuse(HTTPStatus.UNPROCESSABLE_ENTITY, [_explain(fault) for fault in faults])


def _explain(fault: Any) -> tuple[str | None, str]:
    source, *path = fault["loc"]
    if source != "body":
        return path[-1], advice_on(fault)
    field = ".".join(map(str, path[1:]))  # the first is the name of the view's argument
    return (field, advice_on(fault)) if field else (None, "Send a JSON object as the body.")


def _stranger(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    message = "Send “Authorization: Bearer TOKEN”, with a token from your account page."
    response = _refuse(HTTPStatus.UNAUTHORIZED, [("Authorization", message)])
    response["WWW-Authenticate"] = "Bearer"
    return response


def _saying(status: HTTPStatus, message: str) -> Callable[..., HttpResponse]:
    return lambda request, error: _refuse(status, [(None, message)])


HANDLERS: dict[type[Exception], Callable[..., HttpResponse]] = {
    Refusal: _refusal,
    NeedsConfirmation: _question,
    ValidationError: _invalid,
    AuthenticationError: _stranger,
    Http404: _saying(HTTPStatus.NOT_FOUND, "There is no such campaign or action."),
    HttpError: _saying(HTTPStatus.BAD_REQUEST, "The body is not valid JSON in UTF-8."),
    RequestDataTooBig: _saying(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The body is too large."),
}
