"""What the long-running commands share: checks at the start, and a clean stop."""

import signal
import socket
import sys
import time
from argparse import ArgumentParser
from threading import Thread

from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError
from django.core.management.base import OutputWrapper
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from redis import RedisError

from campaigns.services.members.first_account import first_account_path


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        reason = str(error).partition(" (while")[0].rpartition("] ")[2].rstrip(".")
        message = f"Cannot listen on {host} port {port}: {reason}. Choose another host or port."
        raise CommandError(message) from None


def allow_open_files(wanted: int) -> int:
    """Raise the limit on open files toward `wanted`, and return how many of those are allowed."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed


def require_backends() -> None:
    try:
        connection.ensure_connection()
        cache.has_key("anything")
    except (OperationalError, RedisError) as error:
        if isinstance(error, OperationalError) and connection.vendor == "sqlite":
            raise  # for `cli` to name the file
        name = "REDIS_URL" if isinstance(error, RedisError) else "DATABASE_URL"
        raise CommandError(f"Check {name}: {str(error).splitlines()[0]}") from None


def require_sound_database() -> None:
    """Writing to a damaged SQLite file would lose more of it."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            (finding,) = cursor.fetchone()
        if finding != "ok":
            raise DatabaseError(finding.splitlines()[-1])


def require_large_install() -> None:
    if not settings.REDIS_URL:
        raise CommandError("Separate processes need REDIS_URL. For one process, run `serve`.")
    require_backends()
    require_sound_database()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database is not up to date. Run `woundclock migrate` first.")
    connection.close()


def greet(out: OutputWrapper, host: str, port: int) -> None:
    out.write(f"Woundclock is running at {settings.SITE_URL}/ (Ctrl-C stops it)")
    if settings.PUBLIC_URL:
        out.write(f"It listens on {host} port {port}.")
    if "*" in settings.ALLOWED_HOSTS:
        out.write("Set WOUNDCLOCK_URL so that its links work from other machines.")
    if path := first_account_path():
        out.write(f"Create the first account at {settings.SITE_URL}{path}")
    out.flush()


def exit_quietly_on_signals() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def watch(threads: list[Thread]) -> None:
    """Wait for a signal. If a thread ends first, fail, so that a supervisor starts us again."""
    while all(thread.is_alive() for thread in threads):
        time.sleep(1)
    raise CommandError("A background thread has stopped; the log above says why.")
