import io
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font

from campaigns.catalog.cells import COLUMNS, Cells
from campaigns.catalog.problems import MOST_BYTES, TOO_LARGE, BadEntries
from campaigns.catalog.table import MOST_COLUMNS, Line, Table, read_table
from campaigns.models import Entry

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_MOST_UNPACKED = 2 * MOST_BYTES
_LAST_ROW = 2**20
_COLUMN_WIDTH = 18


def read(kind: type[Entry], data: bytes, encoding: str) -> Table:
    return read_table(kind, _lines(str(kind._meta.verbose_name), io.BytesIO(data)))


def _lines(title: str, file: io.BytesIO) -> Iterator[Line]:
    """The rows of the sheet that has `title` in its name, or else of the first."""
    try:
        if sum(part.file_size for part in ZipFile(file).infolist()) > _MOST_UNPACKED:
            raise BadEntries(TOO_LARGE)
        with closing(load_workbook(file, read_only=True, data_only=True)) as book:
            sheet = max(book.worksheets, key=lambda sheet: title in sheet.title.lower())
            rows = sheet.iter_rows(max_row=_LAST_ROW, max_col=MOST_COLUMNS)
            yield from _filled(rows)
    except BadEntries:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged workbook
        raise BadEntries("This workbook cannot be read. Save it again as XLSX.") from error


def _filled(rows: Iterable[tuple[Any, ...]]) -> Iterator[Line]:
    previous = None
    for number, row in enumerate(rows, 1):
        if row is not previous:  # openpyxl fills a gap, of a million rows maybe, with one tuple
            yield number, [_as_text(cell) for cell in row]
        previous = row


def _as_text(cell: Any) -> str:
    if cell.value is None:
        return ""
    if cell.data_type == "n" and "%" in cell.number_format:
        return f"{cell.value * 100:g}%"
    return str(cell.value)


def write(kind: type[Entry], entries: Iterable[Cells]) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = str(kind._meta.verbose_name_plural).title()
    sheet.freeze_panes = "B2"
    sheet.append(COLUMNS[kind])
    for heading in sheet[1]:
        heading.font = Font(bold=True)
        sheet.column_dimensions[heading.column_letter].width = _COLUMN_WIDTH
    for number, cells in enumerate(entries, 2):
        for index, value in enumerate(cells.values(), 1):
            cell = sheet.cell(number, index, value)
            if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "#")):
                cell.data_type = "s"
                cell.quotePrefix = True  # so that it is still text after an edit
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
