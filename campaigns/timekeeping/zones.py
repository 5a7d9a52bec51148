"""Real time as whole microseconds since 1970, and what a time zone's clocks make of it."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import pairwise
from zoneinfo import ZoneInfo

from rules.quantities.durations import WEEK

MICROS = 1_000_000

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_BLOCK = 52 * WEEK


def to_micros(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


def from_micros(micros: int) -> datetime:
    return _EPOCH + micros * _MICROSECOND


def place_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def steady_spans(zone: str, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """Cut a span wherever the zone's clocks may change: (start, end, offset from UTC) of each."""
    while start < end:
        spans = _spans_in_block(zone, start // (_BLOCK * MICROS))
        until, offset = next(span for span in spans if span[0] > start)
        yield start, min(until, end), offset
        start = until


@lru_cache(maxsize=2048)
def _spans_in_block(zone: str, block: int) -> list[tuple[int, int]]:
    """Find the spans in which a zone's offset stays the same.

    Each span's end and offset. zoneinfo keeps its changes to itself, so look once a week.
    """

    def offset(second: int) -> int:
        local = datetime.fromtimestamp(second, ZoneInfo(zone))
        return to_micros(local.replace(tzinfo=UTC)) - second * MICROS

    def change_after(week: int) -> int:
        return week + bisect_left(range(week, week + WEEK), True, key=lambda s: moved(week, s))

    def moved(earlier: int, later: int) -> bool:
        return offset(earlier) != offset(later)

    weeks = range(block * _BLOCK, (block + 1) * _BLOCK + 1, WEEK)
    ends = [change_after(week) for week, later in pairwise(weeks) if moved(week, later)]
    return [(end * MICROS, offset(end - 1)) for end in (*ends, weeks[-1])]
