"""What ten cold years take in memory and on disk: `python -m benchmarks.growth`.

Each case needs a database and a peak of memory to itself, so one run measures one. Linux only.
"""

import json
import re
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks import Figures, set_up

set_up()

# ruff: noqa: E402
from django.db import connection, transaction

from benchmarks.measuring import cpu_ms
from benchmarks.tables import PlayedCampaign, new_table
from campaigns.models import Campaign
from campaigns.services.clock import controls
from campaigns.services.history.changes import backdating
from campaigns.services.history.corrections import commit
from rules.quantities.durations import DAY


def backdate(days: int) -> Figures:
    """Backdate to the start for eight characters, who skipped by the month so that all is told."""
    table = _in_the_cold(8)
    for _ in range(days // 30):
        table.skip(30 * DAY)
    bruise = table.draft("wound", table.characters[:1], kind="closed", pain=1)
    before, size = _memory_mb("VmRSS"), Campaign.objects.get().size
    with _transactions() as held:
        spent = cpu_ms(lambda: commit(table.gm, backdating(bruise, 1)))
    memory = {"before_mb": before, "peak_mb": _memory_mb("VmHWM"), "after_mb": _memory_mb("VmRSS")}
    return memory | {"backdate_ms": spent, "longest_lock_ms": max(held), "size_mb": size / 1e6}


def skip(days: int) -> Figures:
    """One skip, for 200 characters."""
    table = _in_the_cold(200)
    before = _database_mb()
    spent = cpu_ms(lambda: table.skip(days * DAY))
    return {"written_mb": _database_mb() - before, "skip_ms": spent}


def _in_the_cold(size: int) -> PlayedCampaign:
    table = new_table(size)
    controls.change_settings(table.gm, safety_stop=False)
    table.act("expose", table.characters, type="frostbite", strength=3)
    return table


@contextmanager
def _transactions() -> Iterator[list[float]]:
    """How long each holds SQLite's write lock, in wall milliseconds."""
    held: list[float] = []
    began: list[float] = []

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if sql.startswith("BEGIN"):
            began.append(time.monotonic())
        elif began:  # only now is there a transaction to follow
            since = began.pop()
            transaction.on_commit(lambda: held.append(1000 * (time.monotonic() - since)))
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield held


def _database_mb() -> float:
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return float(cursor.fetchone()[0] / 1e6)


def _memory_mb(name: str) -> float:
    return int(re.findall(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1000


def main() -> None:
    cases = {case.__name__: case for case in (backdate, skip)}
    parser = ArgumentParser(prog="python -m benchmarks.growth", description=__doc__)
    parser.add_argument("case", choices=cases)
    parser.add_argument("--days", type=int, default=3660)
    options = parser.parse_args()
    figures = cases[options.case](options.days)
    print(json.dumps({key: round(value, 2) for key, value in figures.items()}))


main()
