"""From a file's bytes to its parts, trusting none of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pydantic
from django.core.exceptions import ValidationError
from django.utils import timezone
from msgspec import DecodeError, Raw, Struct, json

from campaigns.services.errors import Refusal
from campaigns.transfer import layout, version_1
from campaigns.transfer.layout import BadFile, CampaignFile
from rules.steps import explain

TOO_LARGE = f"The file is too large. The limit is {layout.MOST_MEGABYTES} MB."
# What the rules and the readers raise when their input makes no sense.
_NONSENSE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    DecodeError,
    LookupError,
    RuntimeError,
    StopIteration,
    TypeError,
    ValueError,
)
_BLANK_ACTION: dict[str, Any] = {
    **dict.fromkeys(["dormant", "note", "link", "signed"], ""),
    "rolls": {},
    "undone": False,
    "late": False,
    "lore": None,
    "corrections": [],
}


def read_file(data: bytes) -> CampaignFile:
    if len(data) > layout.MOST_BYTES:
        raise Refusal(TOO_LARGE, "file")
    try:
        version = json.decode(data, type=layout.Heading).version
    except _NONSENSE as error:
        message = f"This is not a whole Woundclock campaign file. {str(error)[:200]}."
        raise Refusal(message, "file") from None
    check_not_newer(version, layout.VERSION)
    with checking("its layout"):
        nul = b"\\u0000" in data.replace(b"\\\\", b"")
        require(not nul, "It holds a NUL character, which cannot be stored")
        return json.decode(_from_version_1(data) if version == 1 else data, type=CampaignFile)


def _from_version_1(data: bytes) -> bytes:
    """Convert a file of release 0.1.0, a record at a time."""
    parts: dict[str, Any] = json.decode(data, type=dict[str, Raw])
    for name in ("settings", "parties", "state", "seal", "actions", "journal"):
        require(name in parts, f"Object missing required field `{name}`")
    for name in ("state", "seal"):
        if state := read_part(parts[name], 8 * 1024, dict | None):
            parts[name] = version_1.convert_state(state)
    for name, convert in (
        ("actions", version_1.convert_action),
        ("journal", version_1.convert_line),
    ):
        records = (
            read_part(each, 8 * 1024, dict) for each in json.decode(parts[name], type=list[Raw])
        )
        parts[name] = [Raw(json.encode(convert(each))) for each in records]
    _plan_the_ends(parts)
    return json.encode(parts)


class _Numbered(Struct):
    entry: int = 0


def _plan_the_ends(parts: dict[str, Any]) -> None:
    """A clock's set end becomes the last action of its party: a plan that stops the clock."""
    parts["parties"] = read_part(parts["parties"], 8 * 1024, list[dict[str, Any]])
    entry = max((json.decode(each, type=_Numbered).entry for each in parts["actions"]), default=0)
    for record in parts["parties"]:
        ends_at, party = record.pop("ends_at", None), parts["state"]["parties"].get(record["key"])
        if ends_at and party and (made := version_1.plan_the_end(party, ends_at, entry + 1)):
            (action, event), entry = made, entry + 1
            place = {name: action[name] for name in ("party", "at", "entry")}
            parts["actions"].append(_BLANK_ACTION | action | {"entered_at": timezone.now()})
            parts["journal"].append(
                place | {"audience": 0, "action": action["key"], "event": event}
            )


def check_not_newer(version: int, known: int) -> None:
    if version > known:
        raise Refusal("The file was made by a newer Woundclock. Upgrade this one first.", "file")


def read_part(raw: Raw, most_kilobytes: int, kind: Any) -> Any:
    """JSON of no fixed shape can take twenty times its size in memory, so it is measured first."""
    require(len(raw) <= most_kilobytes * 1024, "It is far too large")
    return json.decode(raw, type=kind)


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


@contextmanager
def checking(place: str) -> Iterator[None]:
    """Refuse the file for whatever goes wrong with this part of it."""
    try:
        yield
    except BadFile:
        raise
    except pydantic.ValidationError as error:
        field, message = explain(error)[0]
        raise BadFile(f"{place}, {field[:80]}" if field else place, message) from None
    except ValidationError as error:
        raise BadFile(place, error.messages[0]) from None
    except Refusal as error:
        raise BadFile(f"{place}, {error.field[:80]}" if error.field else place, error) from None
    except _NONSENSE as error:
        raise BadFile(place, str(error) or "Its parts do not fit together") from None
