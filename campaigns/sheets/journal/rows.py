"""The journal's rows, newest first, in an order that depends only on what the viewer may know.

Where one run of routine events ends and the next begins is an accident: of secret events, of
when the clock was settled, of a replay. So a fold holds all those after one told event, up to
and including the second of the next, and a run that reaches across such a second is cut there.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce
from itertools import starmap
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q
from msgspec import json

from campaigns.models import JournalEntry
from rules.events import Event

read_run = json.Decoder(list[Event]).decode


class JournalRow(NamedTuple):
    id: int
    at: int
    who: str
    audience: int
    action: str
    event: str
    struck: str
    run_length: int
    run_since: int
    times: Sequence[int] = ()  # of a run's events, once it has been read


_COLUMNS = JournalRow._fields[:-1]


def of_kinds(kinds: Collection[str]) -> Q:
    """Match the entries that may hold an event of these kinds, alone or within a run."""
    in_runs = (Q(run_length__gt=0, run__contains=f'"kind":"{kind}"') for kind in kinds)
    return reduce(or_, in_runs, Q(kind__in=kinds))


def newest_first(
    entries: Q, count: int, until: int | None = None, kinds: Collection[str] = ()
) -> Iterator[JournalRow]:
    """Give the rows for about `count` lines. With `kinds`, other events are left out of runs."""
    if until is not None:
        entries &= Q(at__lte=until) | Q(run_length__gt=0, run_since__lte=until)
    runs: list[JournalRow] = []
    for row in _in_batches(entries, 3 * count, kinds):
        if row.run_length:
            runs += [row] if until is None else _cut([row], until)[1]
            continue
        later, runs = _cut(runs, row.at)
        yield from later
        yield row
    yield from runs


def _in_batches(entries: Q, size: int, kinds: Collection[str]) -> Iterator[JournalRow]:
    rows = JournalEntry.objects.filter(entries).order_by("-at", "-entry", "-id")
    start = 0
    while True:
        if kinds:
            batch = rows.filter(of_kinds(kinds)).values_list("run", *_COLUMNS)[start : start + size]
            yield from _narrowed(batch, kinds)
        else:
            batch = rows.values_list(*_COLUMNS)[start : start + size]
            yield from starmap(JournalRow, batch)
        if len(batch) < size:
            return
        start, size = start + size, size * 10


def _narrowed(batch: Iterable[tuple[Any, ...]], kinds: Collection[str]) -> Iterator[JournalRow]:
    for run, *columns in batch:
        row = JournalRow(*columns)
        if not run:
            yield row
        elif times := [event.at for event in read_run(run) if event.kind in kinds]:
            yield _with_only(row, times)


def _with_only(run: JournalRow, times: Sequence[int]) -> JournalRow:
    return run._replace(at=times[-1], run_since=times[0], run_length=len(times), times=times)


def _cut(runs: list[JournalRow], second: int) -> tuple[list[JournalRow], list[JournalRow]]:
    """Give what comes after that second, and the rest."""
    parts = [part for run in runs for part in _halves(run, second)]
    return [part for part in parts if part.at > second], [p for p in parts if p.at <= second]


def _halves(run: JournalRow, second: int) -> list[JournalRow]:
    if not run.run_since <= second < run.at:
        return [run]
    stored = JournalEntry.objects.filter(pk=run.id).values_list("run", flat=True)
    times = run.times or [event.at for text in stored for event in read_run(text)]
    earlier, later = [at for at in times if at <= second], [at for at in times if at > second]
    halves = [_with_only(run, half) for half in (later, earlier) if half]
    return halves or [run]  # an abridged export keeps only the count
