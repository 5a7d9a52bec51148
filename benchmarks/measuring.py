"""Counting CPU time and queries."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

Work = Callable[[], object]

_STATEMENTS = ("SELECT", "INSERT", "UPDATE", "DELETE")


def cpu_ms(work: Work) -> float:
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1000


@contextmanager
def queries() -> Iterator[list[str]]:
    """Statements, without those that begin and end transactions, as the peer counts them."""
    seen: list[str] = []

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if sql.startswith(_STATEMENTS):
            seen.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield seen
