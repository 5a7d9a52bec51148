"""The files that a catalog is imported from and exported to. Each module reads and writes one."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import IO, Protocol

from campaigns.catalog.cells import Cells
from campaigns.catalog.formats import csv_file, json_file, xlsx_file
from campaigns.catalog.problems import MOST_BYTES, TOO_LARGE, BadEntries
from campaigns.catalog.table import Table
from campaigns.models import Entry


class Format(Protocol):
    CONTENT_TYPE: str

    def read(self, kind: type[Entry], data: bytes, encoding: str) -> Table: ...

    def write(self, kind: type[Entry], entries: Iterable[Cells]) -> bytes: ...


FORMATS: dict[str, Format] = {"csv": csv_file, "xlsx": xlsx_file, "json": json_file}

_BY_SUFFIX = FORMATS | {"tsv": csv_file, "txt": csv_file, "": csv_file}
_NOTHING = re.compile(r"\s*(?:[-‐‑‒–—―−]{1,3}|n/a)\s*", re.IGNORECASE)


def read_file(kind: type[Entry], name: str, file: IO[bytes], encoding: str = "") -> Table:
    """Read a catalog file of any format.

    Without an encoding, a text file is read in the likeliest.
    """
    file_format = _BY_SUFFIX.get(PurePath(name).suffix.lower().removeprefix("."))
    if not file_format:
        raise BadEntries("This sort of file cannot be read. Save it as CSV, XLSX or JSON.")
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadEntries(TOO_LARGE)
    table = file_format.read(kind, data, encoding)
    if not table.rows:
        raise BadEntries("The file holds no entries. Add a row for each below the header.")
    for row in table.rows:  # printed tables put a dash or “n/a” for nothing
        row.typed.update(
            {column: "" for column, text in row.typed.items() if _NOTHING.fullmatch(text)}
        )
    return table
