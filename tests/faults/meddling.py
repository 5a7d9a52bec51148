"""Faults that can only be caused from inside a process. `MEDDLING` names those that are wanted."""

import logging
import os
import signal
from datetime import UTC, datetime, timedelta

import time_machine
from django.apps import AppConfig
from django.conf import settings
from django.db import connection, transaction
from django.db.backends.signals import connection_created
from django.db.models import QuerySet

COMMITTED = "just after the commit"


class Meddling(AppConfig):
    name, label = "tests.faults", "faults"

    def ready(self):
        logging.getLogger("celery.app.trace").setLevel(logging.INFO)  # names each task that is run
        for name in os.environ["MEDDLING"].split():
            globals()[name]()


def no_lock():
    QuerySet.select_for_update = lambda self, **options: self
    settings.DATABASES["default"]["OPTIONS"].pop("transaction_mode", None)


def trap_of(data_dir, process_group):
    return data_dir / f"trap-{process_group}"


def traps():
    """Once its trap file names a statement, the process dies outright on making that one."""
    from campaigns.services.clock import sweeping

    sweeping.CLAIM_SECONDS = 2  # or each killed worker would cost the test twenty
    trap = trap_of(settings.DATA_DIR, os.getpgrp())

    def die():
        os.killpg(os.getpgrp(), signal.SIGKILL)

    def watch(execute, sql, *rest):
        result = execute(sql, *rest)
        if connection.in_atomic_block and trap.exists():
            if (place := trap.read_text()) == COMMITTED and '"campaigns_receipt"' in sql:
                transaction.on_commit(die)
            elif place and sql.startswith(place):
                die()
        return result

    def lay(connection, **_):
        connection.execute_wrappers[:] = [watch]

    connection_created.connect(lay, weak=False)


def every_replay_is_long():
    from campaigns.services.jobs import effort, working

    effort.IMMEDIATE, working.LEASE_SECONDS = 10, 2


def wayward_clock():
    """SIGUSR1 sets this process's system clock back an hour, and SIGUSR2 puts it right."""

    def step(hours):
        time_machine.travel(datetime.now(UTC) + timedelta(hours=hours)).start()
        print(f"The clock stepped {hours:+}.", flush=True)

    signal.signal(signal.SIGUSR1, lambda *_: step(-1))
    signal.signal(signal.SIGUSR2, lambda *_: step(+1))
