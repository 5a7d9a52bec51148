import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from campaigns.catalog.cells import COLUMNS, Cells, say_cell
from campaigns.catalog.formats.text import decode
from campaigns.catalog.problems import BadEntries
from campaigns.catalog.table import HEADER_WITHIN, Line, Table, is_header, no_header, read_table
from campaigns.models import Entry

CONTENT_TYPE = "text/csv; charset=utf-8"

_SEPARATORS = ",;\t|"
# A spreadsheet would run such text, so it is written after an apostrophe. Text that has its own
# apostrophes there gains one too, which lets reading always take exactly one off.
_FORMULA = re.compile(r"'*[=+\-@]")


def read(kind: type[Entry], data: bytes, encoding: str) -> Table:
    text, encoding = decode(data, encoding)
    lines = io.StringIO(text, newline=None).readlines()
    for start, line in enumerate(lines[:HEADER_WITHIN]):
        for separator in _SEPARATORS:
            if is_header(kind, line.split(separator)):
                table = read_table(kind, _split(lines[start:], separator, start + 1))
                return replace(table, encoding=encoding)
    raise no_header(kind)


def _split(lines: list[str], separator: str, number: int) -> Iterator[Line]:
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            if cells:
                yield number, [_unguard(cell) for cell in cells]
            number += 1
    except csv.Error:
        raise BadEntries(
            f"Row {number} has a quotation mark out of place, or a cell that is far too long. "
            'A quoted cell ends at its closing mark, and a mark within it is doubled: "".'
        ) from None


def _unguard(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def write(kind: type[Entry], entries: Iterable[Cells]) -> bytes:
    return write_rows(COLUMNS[kind], (cells.values() for cells in entries))


def write_rows(header: Iterable[str], rows: Iterable[Iterable[str | int | None]]) -> bytes:
    output = io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons would find a formula in "a;=b".
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows(map(_guard, cells) for cells in rows)
    return output.getvalue().encode("utf-8-sig")  # Excel knows UTF-8 only by its mark


def _guard(value: str | int | None) -> str | int:
    if value is None or isinstance(value, bool):
        return say_cell(value)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
