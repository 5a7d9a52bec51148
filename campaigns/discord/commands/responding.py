"""Answering within the 3 seconds that Discord allows, however long the work takes."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from enum import IntEnum
from typing import Any, TypeVar

from django.db import connections

from campaigns.discord.commands import dispatch, follow_ups
from campaigns.discord.commands.choices import as_suggestions
from campaigns.discord.commands.interactions import Interaction, InteractionType
from campaigns.discord.commands.replies import EPHEMERAL, Reply, as_edit

logger = logging.getLogger(__name__)

T = TypeVar("T")
PATIENCE_SECONDS = 2.0  # the third second is for the way there and back
_FAILED = "Something went wrong on the server. Check with /news before you send that again."

# Apart, so that a slow Discord never holds up a command.
_working = ThreadPoolExecutor(8, "discord-commands")
_sending = ThreadPoolExecutor(8, "discord-follow-ups")


class ResponseType(IntEnum):
    PONG = 1
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    UPDATE_MESSAGE = 7
    SUGGESTIONS = 8


def respond(interaction: Interaction) -> dict[str, Any]:
    """Give the body of the HTTP response. What is late, or does not fit in it, is sent after."""
    if interaction.type is InteractionType.PING:
        return {"type": ResponseType.PONG}
    if interaction.type is InteractionType.AUTOCOMPLETE:
        return _suggest(interaction)
    work = _begin(lambda: _answer(interaction))
    if not wait([work], PATIENCE_SECONDS).done:
        work.add_done_callback(lambda done: _send_late(interaction, done.result()))
        return {"type": ResponseType.DEFERRED_MESSAGE, "data": {"flags": EPHEMERAL}}
    reply = work.result()
    first, *rest = reply.messages()
    if rest:
        _sending.submit(follow_ups.send, interaction.token, rest)
    if reply.replaces:
        return {"type": ResponseType.UPDATE_MESSAGE, "data": as_edit(first)}
    return {"type": ResponseType.MESSAGE, "data": first}


def _suggest(interaction: Interaction) -> dict[str, Any]:
    """Suggestions cannot be deferred, so late ones are none."""
    work = _begin(lambda: dispatch.suggest(interaction))
    choices = work.result() if wait([work], PATIENCE_SECONDS).done else {}
    work.cancel()
    return {"type": ResponseType.SUGGESTIONS, "data": {"choices": as_suggestions(choices)}}


def _begin(work: Callable[[], T]) -> Future[T]:
    def run() -> T:
        try:
            return work()
        finally:
            connections.close_all()  # no request's end does so for this thread

    return _working.submit(run)


def _answer(interaction: Interaction) -> Reply:
    """A deferred command has no HTTP response left in which to fail, so a failure is a reply."""
    try:
        return dispatch.answer(interaction)
    except Exception:
        logger.exception("A command from Discord failed")
        return Reply([_FAILED])


def _send_late(interaction: Interaction, reply: Reply) -> None:
    """Fill in a deferred answer. That was made private unseen, so a public one comes after it."""
    notice = Reply(["Here it is."]).messages() if reply.public else []
    first, *rest = [*notice, *reply.messages()]
    _sending.submit(follow_ups.send, interaction.token, rest, original=as_edit(first))
