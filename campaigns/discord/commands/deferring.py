"""Seeing a deferred command through to its answer.

It is stored as a job, like a page's long request. So a long one holds no thread of the web process,
and one that a restart cuts short is run again. That is safe, since Discord may repeat it anyway.
"""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from django.db import DatabaseError
from django.http import HttpRequest

from campaigns.config.stored_requests import StoredRequest
from campaigns.discord.commands import dispatch, follow_ups
from campaigns.discord.commands.interactions import Interaction
from campaigns.discord.commands.replies import Reply, as_edit, text
from campaigns.discord.commands.signatures import SIGNED_HEADERS
from campaigns.models import Job
from campaigns.services.errors import CatchingUp, Refusal
from campaigns.services.jobs import effort, queueing, working
from campaigns.services.jobs.spare_threads import BUSY
from campaigns.services.site import disk, heartbeat, priority

TOKEN_SECONDS = 15 * 60  # for so long, Discord takes an answer


class _Repeatable(effort.Meter):
    """Does not mark a job as applied, which would keep it from being run again for its answer."""

    def spend(self, work: int, done: float | None) -> None:
        priority.give_way()


def has_worker() -> bool:
    return heartbeat.heard_lately() and not disk.is_full()


def put_by(request: HttpRequest) -> StoredRequest:
    """Keep what Discord sent, with its signature, for a worker to send to the same view."""
    signed = {name: request.META[name] for name in SIGNED_HEADERS}
    return StoredRequest("POST", request.path_info, "", signed, {}, "", {}, request.body, None)


def see_through(request: StoredRequest, interaction: Interaction, work: Future[Reply]) -> None:
    """Store a job, and hold it while this process is at the work. Then answer, or leave it.

    Work that proves too long raises `TooLong`, which leaves the job to a worker.
    """

    def answer(job: Job | None = None) -> bytes:
        send_late(interaction, work.result())
        return b""

    try:
        job = _queue(request, interaction)
    except (CatchingUp, DatabaseError) as trouble:  # what is short is answered all the same
        why = str(trouble) if isinstance(trouble, CatchingUp) else BUSY
        send_late(interaction, Reply([text(why)]) if work.exception() else work.result())
        return
    with suppress(effort.TooLong):
        if job is None:
            answer()
        elif not (work.done() and work.exception()):
            working.work_on(job.pk, answer)


def resume(interaction: Interaction, answer: Callable[[Interaction], Reply]) -> None:
    """Do a stored command, in the worker."""
    with effort.measured_by(_Repeatable()):
        send_late(interaction, answer(interaction))


def send_late(interaction: Interaction, reply: Reply) -> None:
    """Fill in a deferred answer. That was made private unseen, so a public one comes after it."""
    notice = Reply(["Here it is."]).messages() if reply.public else []
    first, *rest = [*notice, *reply.messages()]
    follow_ups.send(interaction.token, rest, original=as_edit(first))


def _queue(request: StoredRequest, interaction: Interaction) -> Job | None:
    """Someone who is not linked is only offered a link, which needs no job."""
    if not (call := dispatch.call_of(interaction)):
        return None
    campaign_id = None
    with suppress(Refusal):
        campaign_id = call.member.campaign_id
    return queueing.queue_request(call.account.user, campaign_id, call.key, request.dump())
