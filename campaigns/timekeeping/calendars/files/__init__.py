"""Calendars read from the files of other programs."""

import json

from pydantic import ValidationError

from campaigns.timekeeping.calendars.files import fantasy_calendar, simple_calendar
from campaigns.timekeeping.calendars.files.draft import CalendarFileError, Imported

__all__ = ["MOST_BYTES", "MOST_MEGABYTES", "CalendarFileError", "Imported", "read_calendar_file"]

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024

_UNKNOWN = "This is not a calendar from Simple Calendar or Fantasy-Calendar. Export one as JSON."


def read_calendar_file(data: bytes, today: int, name: str = "") -> Imported:
    """The file's calendar, begun so that its present date falls on the campaign's day `today`.

    `name` picks one of several calendars in a file. Without it, the first is read.
    """
    content = _load(data)
    try:
        if "static_data" in content:
            draft = fantasy_calendar.read(content)
        elif content.keys() & simple_calendar.MARKS:
            draft = simple_calendar.read(content, name)
        else:
            raise CalendarFileError(_UNKNOWN)
        return draft.finish(today)
    except ValidationError as error:
        raise CalendarFileError(_say_fault(error)) from None


def _load(data: bytes) -> dict[str, object]:
    if len(data) > MOST_BYTES:
        raise CalendarFileError(f"The file is too large. The limit is {MOST_MEGABYTES} MB.")
    try:
        content = json.loads(data)
    except json.JSONDecodeError as error:
        place = f"Line {error.lineno}, column {error.colno}"
        raise CalendarFileError(f"{place} is not valid JSON. {_UNKNOWN}") from None
    except UnicodeDecodeError:
        raise CalendarFileError("The file is not UTF-8 text. Export it again, as JSON.") from None
    except (RecursionError, ValueError):  # nested too deep, or a number of endless digits
        raise CalendarFileError(_UNKNOWN) from None
    if not isinstance(content, dict):
        raise CalendarFileError(_UNKNOWN)
    return content


def _say_fault(error: ValidationError) -> str:
    first = error.errors()[0]
    if cause := first.get("ctx", {}).get("error"):
        return str(cause)
    return f"The file’s “{'.'.join(map(str, first['loc']))}” cannot be read. {first['msg']}."
