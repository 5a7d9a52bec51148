"""Real Celery workers and beat, as threads of whichever process asks for them."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Thread

from celery.beat import EmbeddedService, Scheduler
from celery.worker import WorkController, state

from campaigns.config.celery import WORKERS, app, create_app

PATIENCE_SECONDS = 5


@contextmanager
def workers() -> Iterator[list[Thread]]:
    threads = [
        Thread(target=_worker(queue, pool).start, name=queue, daemon=True)
        for queue, pool in WORKERS
    ]
    for thread in threads:
        thread.start()
    try:
        yield threads
    finally:
        state.should_stop = 0  # the exit code; Celery reads anything but None and False as "stop"
        # A task that is cut short all the same is rolled back, and its work is still due.
        wait_briefly_for(lambda: not state.active_requests)


@contextmanager
def beat() -> Iterator[Thread]:
    # The default scheduler would leave files in the working folder.
    thread = EmbeddedService(app, thread=True, scheduler_cls=Scheduler)
    thread.start()
    try:
        yield thread
    finally:
        thread.service.stop()


def wait_briefly_for(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)


def _worker(queue: str, pool: Mapping[str, object]) -> WorkController:
    # Celery keeps the choice of queues on the app, and has one event loop to a process.
    return WorkController(create_app(), queues=[queue], use_eventloop=False, **pool)
