"""Whether the database has room to write."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.cache import cache
from django.db import OperationalError, connection

REMEMBERED_SECONDS = 30
_TRIAL_BYTES = 256 * 1024
_SQLITE_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)  # a quota gives the second
_POSTGRES_FULL = "53100"


def is_full() -> bool:
    """Say whether the database's disk is full.

    PostgreSQL's disk cannot be seen from here, so there only a write that has failed can tell.
    """
    return cache.has_key("disk-full") or (connection.vendor == "sqlite" and not _takes_a_file())


def note_if_full(error: BaseException) -> bool:
    """Return whether a write failed for want of room, and if so remember it for a while."""
    cause = error.__cause__
    full = (
        getattr(cause, "sqlite_errorcode", None) in _SQLITE_FULL
        or getattr(cause, "sqlstate", None) == _POSTGRES_FULL
    )
    if full:
        cache.set("disk-full", True, REMEMBERED_SECONDS)
    return full


@contextmanager
def unless_full() -> Iterator[None]:
    """Pass over a write that a reader can do without, if the disk is full."""
    try:
        yield
    except OperationalError as error:
        if not note_if_full(error):
            raise


def _takes_a_file() -> bool:
    """A trial in the database itself would wait for its one writer."""
    try:
        with tempfile.TemporaryFile(dir=Path(connection.settings_dict["NAME"]).parent) as trial:
            trial.write(bytes(_TRIAL_BYTES))
    except OSError:
        return False
    return True
