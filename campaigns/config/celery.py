"""The Celery app. Queues hold nothing precious: all that is due lives in the database."""

import ssl
import time
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from celery import Celery
from celery.schedules import schedule
from django.conf import settings

# Each queue has workers of its own, so that nothing slow of one kind delays another kind.
# A solo worker takes a task only when it is free, which leaves the rest to other processes.
_SOLO = {"pool": "solo", "concurrency": 1}
WORKERS: list[tuple[str, Mapping[str, object]]] = [
    ("clocks", _SOLO),  # bound by the processor and by SQLite's one writer: threads would not help
    ("messages", {"pool": "threads", "concurrency": 8}),
    ("mail", {"pool": "threads", "concurrency": 4}),  # one server, so all hang when it does
    ("jobs", _SOLO),
    ("jobs", _SOLO),  # a second, so that one campaign's long job does not keep another's waiting
    ("forecasts", _SOLO),  # seconds each, which an early warning should not wait behind
    ("background", _SOLO),  # what nobody is waiting for; its tasks call `priority.give_way`
]
# Every other task is on the clocks' queue.
QUEUE_OF_TASK = {
    "look_ahead": "background",
    "deepen_forecast": "forecasts",
    "gather": "messages",
    "deliver": "messages",
    "deliver_email": "mail",
    "purge": "background",
    "run_job": "jobs",
}
SWEEP_EVERY = timedelta(seconds=1)
GATHER_EVERY = timedelta(seconds=15)
PURGE_EVERY = timedelta(hours=1)
_VERIFIED_TLS = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}


def steady_now() -> datetime:
    """Beat's time. On the wall clock, a step backward would silence beat for as long."""
    return datetime.fromtimestamp(time.monotonic(), UTC)


def create_app() -> Celery:
    # Celery's fixup for Django would log in to the database anew for every task.
    app = Celery("woundclock", include=["campaigns.tasks"], set_as_current=False, fixups=[])
    app.conf.update(
        broker_url=settings.REDIS_URL or "memory://localhost",
        broker_transport_options=(
            {"socket_timeout": 10} if settings.REDIS_URL else {"polling_interval": 0.1}
        ),
        # Left to itself, Celery accepts any certificate. Options in the address replace these.
        broker_use_ssl=settings.REDIS_URL.startswith("rediss:") and _VERIFIED_TLS,
        broker_connection_max_retries=None,
        task_default_queue="clocks",
        task_routes={
            f"campaigns.tasks.{task}": {"queue": queue} for task, queue in QUEUE_OF_TASK.items()
        },
        task_ignore_result=True,
        result_expires=None,
        worker_prefetch_multiplier=0,
        worker_enable_remote_control=False,
        beat_schedule={
            "sweep": {
                "task": "campaigns.tasks.sweep",
                "schedule": schedule(SWEEP_EVERY, nowfun=steady_now),
                "last_run_at": steady_now() - SWEEP_EVERY,  # so that the first is at once
                "options": {"expires": 60},
            },
            "gather": {
                "task": "campaigns.tasks.gather",
                "schedule": schedule(GATHER_EVERY, nowfun=steady_now),
                "last_run_at": steady_now(),
                "options": {"expires": GATHER_EVERY.total_seconds()},
            },
            "purge": {
                "task": "campaigns.tasks.purge",
                "schedule": schedule(PURGE_EVERY, nowfun=steady_now),
                "last_run_at": steady_now() - PURGE_EVERY + timedelta(minutes=1),
            },
        },
    )
    return app


app = create_app()
app.set_default()
