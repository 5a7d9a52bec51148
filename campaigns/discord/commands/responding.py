"""Answering within the 3 seconds that Discord allows, however long the work takes."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from enum import IntEnum
from typing import Any, TypeVar

from django.db import connections
from django.http import HttpRequest

from campaigns.discord.commands import deferring, dispatch, follow_ups
from campaigns.discord.commands.choices import as_suggestions
from campaigns.discord.commands.interactions import Interaction, InteractionType
from campaigns.discord.commands.replies import EPHEMERAL, Reply, as_edit, text
from campaigns.services.errors import CatchingUp
from campaigns.services.jobs import effort
from campaigns.services.jobs.spare_threads import spare_if_long

logger = logging.getLogger(__name__)

T = TypeVar("T")
PATIENCE_SECONDS = 2.0  # the third second is for the way there and back
_FAILED = "Something went wrong on the server. Check with /news before you send that again."

# Apart, so that a slow Discord never holds up a command, nor a command a suggestion.
_working = ThreadPoolExecutor(8, "discord-commands")
_suggesting = ThreadPoolExecutor(2, "discord-suggestions")
_sending = ThreadPoolExecutor(8, "discord-follow-ups")


class ResponseType(IntEnum):
    PONG = 1
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    UPDATE_MESSAGE = 7
    SUGGESTIONS = 8


def respond(request: HttpRequest, interaction: Interaction) -> dict[str, Any]:
    """Give the body of the HTTP response. What is late, or does not fit in it, is sent after."""
    if interaction.type is InteractionType.PING:
        return {"type": ResponseType.PONG}
    if interaction.type is InteractionType.AUTOCOMPLETE:
        return _suggest(interaction)
    work = _begin(_working, lambda: _answer_if_short(interaction))
    if not wait([work], PATIENCE_SECONDS).done or work.exception():
        stored = deferring.put_by(request)
        _begin(_sending, lambda: deferring.see_through(stored, interaction, work))
        return {"type": ResponseType.DEFERRED_MESSAGE, "data": {"flags": EPHEMERAL}}
    reply = work.result()
    first, *rest = reply.messages()
    if rest:
        _begin(_sending, lambda: follow_ups.send(interaction.token, rest))
    if reply.replaces:
        return {"type": ResponseType.UPDATE_MESSAGE, "data": as_edit(first)}
    return {"type": ResponseType.MESSAGE, "data": first}


def resume(interaction: Interaction) -> None:
    """Answer a command that was deferred and stored. The worker calls this."""
    deferring.resume(interaction, _answer)


def _suggest(interaction: Interaction) -> dict[str, Any]:
    """Suggestions cannot be deferred. If they are late, what was typed can still be chosen."""
    work = _begin(_suggesting, lambda: dispatch.suggest(interaction))
    typed = {each.text: each.text for each in interaction.data.options if each.focused}
    choices = work.result() if wait([work], PATIENCE_SECONDS).done else typed
    work.cancel()
    return {"type": ResponseType.SUGGESTIONS, "data": {"choices": as_suggestions(choices)}}


def _begin(threads: Executor, work: Callable[[], T]) -> Future[T]:
    def run() -> T:
        try:
            return work()
        except Exception:
            logger.exception("Work for Discord failed")
            raise
        finally:
            connections.close_all()  # no request's end does so for this thread

    return threads.submit(run)


def _answer_if_short(interaction: Interaction) -> Reply:
    """Raises `TooLong` for what a worker should do. With no worker, a spare thread does it."""
    if deferring.has_worker():
        with effort.measured_by(effort.Limit()):
            return _answer(interaction)
    try:
        return spare_if_long(lambda: _answer(interaction))
    except CatchingUp as refusal:
        return Reply([text(str(refusal))])


def _answer(interaction: Interaction) -> Reply:
    """A deferred command has no HTTP response left in which to fail, so a failure is a reply."""
    try:
        return dispatch.answer(interaction)
    except Exception:
        logger.exception("A command from Discord failed")
        return Reply([_FAILED])
