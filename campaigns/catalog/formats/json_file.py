import json
from collections.abc import Iterable
from dataclasses import replace

from campaigns.catalog.cells import Cells
from campaigns.catalog.formats.text import decode
from campaigns.catalog.problems import MOST_ENTRIES, TOO_LARGE, BadEntries
from campaigns.catalog.table import MOST_COLUMNS, Row, Table, match_columns
from campaigns.models import Entry
from campaigns.models.stage_text import StageText

CONTENT_TYPE = "application/json"

_SHAPE = 'Entries must be a list of objects, as in [{"name": "Ague", "strength": 5}].'


def read(kind: type[Entry], data: bytes, encoding: str) -> Table:
    text, encoding = decode(data, encoding)
    try:
        records = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"Line {error.lineno}, column {error.colno}"
        raise BadEntries(f"{place} is not valid JSON: {error.msg}.") from None
    except (RecursionError, ValueError):  # nested too deep, or a number of endless digits
        raise BadEntries(_SHAPE) from None
    return replace(read_records(kind, records), encoding=encoding)


def read_records(kind: type[Entry], records: object) -> Table:
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise BadEntries(_SHAPE)
    keys = dict.fromkeys(key for record in records for key in record)
    if len(records) > MOST_ENTRIES or len(keys) > MOST_COLUMNS:
        raise BadEntries(TOO_LARGE)
    columns = {key: column for key in keys for column in match_columns(kind, [key]).values()}
    rows = [_read_row(number, record, columns) for number, record in enumerate(records, 1)]
    return Table(rows, [repr(key)[1:-1] for key in keys if key not in columns])


def _read_row(number: int, record: dict[str, object], columns: dict[str, str]) -> Row:
    row = Row(f"Entry {number}", {})
    for key, value in record.items():
        if column := columns.get(key):
            if column in row.typed:
                raise BadEntries(f"{row.place(column)}: This is there twice. Remove one.")
            read = _stages_as_text if column == "stages" else _as_text
            row.typed[column] = read(value, row.place(column))
    return row


def _stages_as_text(value: object, place: str) -> str:
    """Stages can be listed as a scenario file or the API has them."""
    stages = value if isinstance(value, list) else [value]
    return "\n".join(_stage_as_text(stage, place) for stage in stages)


def _stage_as_text(stage: object, place: str) -> str:
    if not isinstance(stage, dict):
        return _as_text(stage, place)
    down = stage.get("down", False)
    if not (stage.keys() <= set(StageText._fields) and isinstance(down, bool)):
        raise BadEntries(f"{place}: A stage has says, level, damage, and down as true or false.")
    return StageText.of(stage).line


def _as_text(value: object, place: str) -> str:
    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, dict | list) for part in parts):
        raise BadEntries(f"{place}: Give text, a number, true or false.")
    return ", ".join(str(part) for part in parts if part is not None)


def write(kind: type[Entry], entries: Iterable[Cells]) -> bytes:
    return json.dumps(list(entries), ensure_ascii=False, indent=2).encode()
