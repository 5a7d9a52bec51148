"""Journal rows that wait to be stored, compressed so that years of them fit in memory."""

import zlib
from collections.abc import Iterator
from itertools import starmap
from operator import attrgetter

from msgspec import msgpack

from campaigns.models import JournalEntry
from campaigns.services.campaign.size import size_of_entries

_values = attrgetter(*(field.attname for field in JournalEntry._meta.concrete_fields))


class PackedJournal:
    """Rows in the order in which they were added. Each reading makes them afresh."""

    def __init__(self) -> None:
        self._batches: list[bytes] = []
        self._length = 0
        self.size = 0  # as it counts toward the campaign's

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[JournalEntry]:
        for packed in self._batches:
            yield from starmap(JournalEntry, msgpack.decode(zlib.decompress(packed)))

    def add(self, rows: list[JournalEntry]) -> None:
        if rows:
            self._batches.append(zlib.compress(msgpack.encode([*map(_values, rows)]), level=1))
            self._length += len(rows)
            self.size += size_of_entries(rows)
