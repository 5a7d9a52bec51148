"""Doing a job. One that a restart cuts short is begun again, and makes its change only once."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone
from redis import RedisError

from campaigns.models import Job
from campaigns.services.jobs import effort, queueing
from campaigns.services.site import disk, priority

logger = logging.getLogger(__name__)

# A worker renews its lease as it reports progress. That of a killed worker lapses.
LEASE_SECONDS = 20
REPORT_EVERY_SECONDS = 0.5
MOST_TRIES = 3

ANSWER_LOST = "It was done, but the site stopped before it could show you the outcome."
GIVEN_UP = f"It was not done: the site stopped {MOST_TRIES} times while working on it."
FAILED = "It was not done: something went wrong on the server."


class _Progress(effort.Meter):
    def __init__(self, this_try: QuerySet[Job]) -> None:
        self.this_try = this_try
        self.percent = 0

    def spend(self, work: int, done: float | None) -> None:
        if done is not None:
            self.percent = int(100 * done)
        priority.give_way()

    def applied(self) -> None:
        if not self.this_try.update(applied=True):
            raise RuntimeError("Another worker has taken over this job.")


def percent_done(job_id: str) -> int | None:
    """How far a job is with its present stage, or None if no worker has it."""
    percent: int | None = cache.get(_lease_key(job_id))
    return percent


def work_on(job_id: str, do: Callable[[Job], bytes]) -> None:
    """Do a job and keep its response, unless it is finished or another worker has it."""
    if not cache.add(_lease_key(job_id), 0, LEASE_SECONDS):
        return
    try:
        if job := Job.objects.filter(pk=job_id, finished_at=None).first():
            _try(job, do)
    finally:
        cache.delete(_lease_key(job_id))


def _try(job: Job, do: Callable[[Job], bytes]) -> None:
    as_read = Job.objects.filter(pk=job.pk, tries=job.tries, applied=job.applied)
    if job.applied or job.tries >= MOST_TRIES:
        _finish(as_read, failure=ANSWER_LOST if job.applied else GIVEN_UP)
        return
    if not as_read.update(tries=job.tries + 1):
        return
    this_try = Job.objects.filter(pk=job.pk, tries=job.tries + 1)
    progress = _Progress(this_try)
    try:
        with _reporting(job, progress), effort.measured_by(progress):
            _finish(this_try, response=do(job))
    except Exception as error:
        logger.exception("Job %s failed", job.pk)
        disk.note_if_full(error)
        _finish(this_try, failure=ANSWER_LOST if this_try.filter(applied=True).exists() else FAILED)
    queueing.forget_all_but_the_latest(job.user_id)


def _finish(job: QuerySet[Job], **outcome: bytes | str) -> None:
    job.update(finished_at=timezone.now(), request=b"", **outcome)


@contextmanager
def _reporting(job: Job, progress: _Progress) -> Iterator[None]:
    """Report from a thread, so that the lease outlasts a long query or a wait for a lock."""
    ended = Event()

    def report() -> None:
        while not ended.wait(REPORT_EVERY_SECONDS):
            with suppress(RedisError):
                cache.set(_lease_key(job.pk), progress.percent, LEASE_SECONDS)

    reporter = Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        ended.set()
        reporter.join()


def _lease_key(job_id: str) -> str:
    return f"job:{job_id}"
