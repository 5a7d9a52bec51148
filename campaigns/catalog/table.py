"""Rows under a header, whichever sort of file they came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from openpyxl.utils import get_column_letter

from campaigns.catalog.cells import COLUMNS
from campaigns.catalog.problems import MOST_ENTRIES, TOO_LARGE, BadEntries
from campaigns.models import AfflictionEntry, Disease, Entry, Poison

# A row's number as a spreadsheet shows it, and its cells.
Line = tuple[int, Sequence[str]]

MOST_COLUMNS = 100
HEADER_WITHIN = 50
_MOST_LINES = 10 * MOST_ENTRIES


def _squeeze(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


_HEADINGS = {_squeeze(column): column for columns in COLUMNS.values() for column in columns}
_HEADINGS |= {"route": "routes", "mildsymptoms": "symptoms"}
_HEADINGS |= dict.fromkeys(["onset", "incubation", "incubationperiod"], "delay")
_HEADINGS |= {"dc": "save", "savedc": "save", "duration": "lasts"}
# An effect's columns have names that any table of diseases may use for notes of its own.
_TELLING_COLUMNS = {*COLUMNS[Disease], *COLUMNS[Poison]}
_TOTALS = {"total", "totals", "grandtotal", "sum"}


@dataclass(frozen=True)
class Row:
    label: str
    typed: dict[str, str]
    addresses: dict[str, str] = field(default_factory=dict)

    def place(self, column: str) -> str:
        address = f" (cell {self.addresses[column]})" if column in self.addresses else ""
        return f"{self.label}, {column}{address}"


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    left_out: list[str] = field(default_factory=list)
    encoding: str | None = None  # a workbook has none to choose


def is_header(kind: type[Entry], cells: Sequence[str]) -> bool:
    named = {_HEADINGS.get(_squeeze(cell)) for cell in cells[:MOST_COLUMNS]}
    if issubclass(kind, AfflictionEntry):
        return {"name", "strength"} <= named
    return "name" in named and len(named - {None}) > 1


def no_header(kind: type[Entry]) -> BadEntries:
    second = "“strength”" if issubclass(kind, AfflictionEntry) else "another, such as “says”"
    return BadEntries(
        f"No header was found. One of the first rows must name the columns “name” and {second}."
    )


def match_columns(kind: type[Entry], headings: Iterable[str]) -> dict[str, str]:
    """The column that each heading stands for. Headings that stand for none are left out."""
    matched: dict[str, str] = {}
    for heading in headings:
        column = _match_column(kind, heading)
        if column in matched.values():
            raise BadEntries(f"The column “{column}” is there twice. Remove one.")
        if column:
            matched[heading] = column
    return matched


def _match_column(kind: type[Entry], heading: str) -> str | None:
    column = _HEADINGS.get(_squeeze(heading))
    if column and column not in COLUMNS[kind]:
        if column not in _TELLING_COLUMNS:
            return None
        article = "A" if issubclass(kind, AfflictionEntry) else "An"
        raise BadEntries(
            f"{article} {kind._meta.verbose_name} has no “{column}”. "
            "Import this file into another catalog, or remove that column."
        )
    # To leave a misspelt column out would quietly change what the entries do.
    if not column and (near := get_close_matches(_squeeze(heading), COLUMNS[kind], 1, 0.8)):
        raise BadEntries(f"There is no column “{heading}”. Did you mean “{near[0]}”?")
    return column


def read_table(kind: type[Entry], lines: Iterable[Line]) -> Table:
    filled = _skip_blank(lines)
    header = _find_header(kind, filled)
    columns = match_columns(kind, header)
    rows = []
    for count, (number, cells) in enumerate(filled, 1):
        if count > MOST_ENTRIES:
            raise BadEntries(TOO_LARGE)
        if [cell.strip() for cell in cells] != header:  # a printout repeats it on each page
            rows.append(_read_row(number, cells, header, columns))
    return Table(rows, [heading for heading in header if heading and heading not in columns])


def _skip_blank(lines: Iterable[Line]) -> Iterator[Line]:
    for count, (number, cells) in enumerate(lines):
        if count > _MOST_LINES:
            raise BadEntries("The file has too many blank rows. Delete those below the entries.")
        if "".join(cells).strip():
            yield number, cells


def _find_header(kind: type[Entry], lines: Iterator[Line]) -> list[str]:
    for number, cells in lines:
        if is_header(kind, cells):
            return [cell.strip() for cell in cells[:MOST_COLUMNS]]
        if number >= HEADER_WITHIN:
            break
    raise no_header(kind)


def _read_row(number: int, cells: Sequence[str], header: list[str], columns: dict[str, str]) -> Row:
    if any(map(str.strip, cells[len(header) :])):
        raise BadEntries(
            f"Row {number} has more cells than the header. "
            "Put quotation marks around text that holds the separator."
        )
    row = Row(f"Row {number}", {})
    for index, heading in enumerate(header):
        text = cells[index] if index < len(cells) else ""
        address = f"{get_column_letter(index + 1)}{number}"
        if heading in columns:
            row.typed[columns[heading]] = text
            row.addresses[columns[heading]] = address
        elif index and not heading and text.strip():  # an unnamed first column numbers the rows
            raise BadEntries(f"Row {number}: cell {address} has no heading. Name its column.")
    if _squeeze(row.typed["name"]) in _TOTALS and not row.typed.get("healing"):
        raise BadEntries(f"Row {number} looks like a total, not an entry. Remove it.")
    return row
