"""Applying a POST once, however often it arrives under the same `Idempotency-Key`."""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated

import msgspec
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from ninja import Header
from pydantic import BaseModel

from campaigns.models import Membership
from campaigns.services.clock.settling import settle
from campaigns.services.errors import CatchingUp, Refusal
from campaigns.services.history import corrections
from campaigns.services.history.changes import ChangeMaker
from campaigns.services.site.receipts import Claim

IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[ -~]{1,255}$",
        description="Any text of your own. Sent again with the same request, it applies once.",
    ),
]
Keep = Callable[[BaseModel], None]


class Once:
    """The answer is stored in the very transaction that makes the change, so a crash or a race
    leaves both or neither. A refusal is not stored, and leaves the key free."""

    def __init__(self, request: HttpRequest, member: Membership, key: str | None) -> None:
        self._member = member
        self._claim = Claim(member, key, _digest(request)) if key else None

    def write(self, change: Callable[[], BaseModel]) -> HttpResponse:
        def attempt() -> str:
            with transaction.atomic():
                return self._keep(change())

        return self._answer(attempt)

    def run(self, change: Callable[[Keep], object]) -> HttpResponse:
        """Make a change that opens its own transaction, and hands over the answer inside it."""

        def attempt() -> str:
            answers: list[str] = []
            change(lambda answer: answers.append(self._keep(answer)))
            return answers[-1]

        return self._answer(attempt)

    def correct(self, plan: ChangeMaker, answer: BaseModel) -> HttpResponse:
        """Make a correction, and keep its answer for a repeat.

        A replay must not be inside a transaction, where it would hold the lock.
        """
        return self.run(
            lambda keep: corrections.commit(self._member, plan, along_with=lambda: keep(answer))
        )

    def _answer(self, attempt: Callable[[], str]) -> HttpResponse:
        try:
            text = self._earlier() or attempt()
        except (IntegrityError, Refusal) as failure:
            if not (text := self._earlier() or ""):  # else a twin got there first
                if isinstance(failure, CatchingUp):
                    settle(self._member.campaign_id)  # so that retrying helps with the worker down
                raise
        return HttpResponse(text, content_type="application/json")

    def _earlier(self) -> str | None:
        return self._claim.earlier_answer() if self._claim else None

    def _keep(self, answer: BaseModel) -> str:
        text = answer.model_dump_json()
        if self._claim:
            self._claim.keep(text)
        return text


def _digest(request: HttpRequest) -> str:
    """Spacing and the order of fields make no difference."""
    body = msgspec.json.decode(request.body or b"{}")
    return sha256(msgspec.json.encode([request.path, body], order="sorted")).hexdigest()
