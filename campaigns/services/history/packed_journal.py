"""Journal rows that wait to be stored, compressed so that years of them fit in memory."""

import zlib
from collections.abc import Iterable, Iterator

from msgspec import msgpack

from campaigns.models import JournalEntry

_COLUMNS = [field.attname for field in JournalEntry._meta.concrete_fields]


class PackedJournal:
    """Rows in the order in which they were added. Each reading makes them afresh."""

    def __init__(self) -> None:
        self._batches: list[bytes] = []

    def __iter__(self) -> Iterator[JournalEntry]:
        for batch in self.batches():
            yield from batch

    def add(self, rows: Iterable[JournalEntry]) -> None:
        if values := [[getattr(row, name) for name in _COLUMNS] for row in rows]:
            self._batches.append(zlib.compress(msgpack.encode(values), level=1))

    def batches(self) -> Iterator[list[JournalEntry]]:
        for packed in self._batches:
            yield [JournalEntry(*values) for values in msgpack.decode(zlib.decompress(packed))]
