"""The journal's rows, newest first, in an order that depends only on what the viewer may know.

Where one run of routine events ends and the next begins is an accident: of secret events, of
when the clock was settled, of a replay. So a fold holds all those after one told event, up to
and including the second of the next, and a run that reaches across such a second is cut there.
"""

from collections.abc import Iterator
from typing import NamedTuple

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


def newest_first(entries: Q, count: int, until: int | None = None) -> Iterator[JournalRow]:
    """`count` is about how many lines are wanted."""
    if until is not None:
        entries &= Q(at__lte=until) | Q(run_length__gt=0, run_since__lte=until)
    runs: list[JournalRow] = []
    for row in _in_batches(entries, 3 * count):
        if row.run_length:
            runs += [row] if until is None else _cut([row], until)[1]
            continue
        later, runs = _cut(runs, row.at)
        yield from later
        yield row
    yield from runs


def _in_batches(entries: Q, size: int) -> Iterator[JournalRow]:
    rows = JournalEntry.objects.filter(entries).order_by("-at", "-entry", "-id")
    start = 0
    while True:
        batch = rows.values_list(*JournalRow._fields)[start : start + size]
        yield from map(JournalRow._make, batch)
        if len(batch) < size:
            return
        start, size = start + size, size * 10


def _cut(runs: list[JournalRow], second: int) -> tuple[list[JournalRow], list[JournalRow]]:
    """What comes after that second, and the rest."""
    parts = [part for run in runs for part in _halves(run, second)]
    return [part for part in parts if part.at > second], [p for p in parts if p.at <= second]


def _halves(run: JournalRow, second: int) -> list[JournalRow]:
    if not run.run_since <= second < run.at:
        return [run]
    stored = JournalEntry.objects.filter(pk=run.id).values_list("run", flat=True)
    events = [event for text in stored for event in read_run(text)]
    earlier = [event.at for event in events if event.at <= second]
    later = [event.at for event in events if second < event.at <= run.at]
    halves = [
        run._replace(at=times[-1], run_since=times[0], run_length=len(times))
        for times in (later, earlier)
        if times
    ]
    return halves or [run]  # an abridged export keeps only the count
