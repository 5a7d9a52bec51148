"""Spans of game time, as people type and say them. A span is a whole number of seconds."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, GetJsonSchemaHandler
from pytimeparse.timeparse import timeparse

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
LONGEST = 100 * 365 * DAY

_UNITS = ((DAY, "d"), (HOUR, "h"), (MINUTE, "min"), (1, "s"))
_LONGEST_TEXT = 60
# “2d6h” is two days and six hours. Dice have a space or a whole word after them.
_DICE = re.compile(r"(?<![a-z])d\d+(?: ?[+-] ?\d+ ?[a-z]| [a-z]|[a-z]{2})")
_EXAMPLES = "such as “20 min”, “36 hours” or “2d 6h”"


def read_duration(text: str) -> int:
    """Raises ValueError with a message that says what to type instead."""
    typed = " ".join(text.lower().split())
    if len(typed) > _LONGEST_TEXT:
        raise ValueError(f"That is too long for a duration. Type one {_EXAMPLES}.")
    refuse_dice(typed)
    if typed == "0":
        return 0
    if typed.startswith(("-", "−")):
        raise ValueError(f"A duration cannot be negative. Type one {_EXAMPLES}.")
    if ":" in typed:
        raise ValueError(f"“{text}” could mean hours or minutes. Name the units, as in “1h 30m”.")
    if re.search(r"\d,\d", typed):
        raise ValueError(f"The comma in “{text}” is ambiguous. Write “1.5 hours” or “1500 hours”.")
    plain = re.sub(r"\ban? ", "1 ", typed.replace("half an", "0.5").replace("half a", "0.5"))
    try:
        seconds: float | None = timeparse(plain.replace(" and ", " "))
    except ValueError:  # pytimeparse's pattern lets "1.2.3h" through to float()
        seconds = None
    if seconds is None:
        raise ValueError(f"“{text}” is not a duration. Type a number and a unit, {_EXAMPLES}.")
    if seconds > LONGEST:
        raise ValueError("A duration can be 100 years at most.")
    return round(seconds)


def refuse_dice(typed: str) -> None:
    """Raise ValueError for dice with a unit, lest “1d4 hours” pass for a day and four hours."""
    if _DICE.search(typed):
        raise ValueError(
            f"“{typed}” looks like dice, which are not rolled here. Roll them and type the result,"
            " or put a space after the days, as in “1d 4h”."
        )


def say_duration(seconds: int, units: int = 2) -> str:
    """Say "2 h 40 min": the largest unit that applies and its neighbours, `units` in all."""
    words: list[str] = []
    for size, name in _UNITS:
        if seconds >= size:
            words.append(f"{seconds // size} {name}")
            seconds %= size
        if words and not (units := units - 1):
            break
    return " ".join(words) or "0 s"


def spell_duration(seconds: int) -> str:
    """Say a duration in full, so that `read_duration` gives it back."""
    return say_duration(seconds, units=len(_UNITS))


@dataclass(frozen=True)
class _Between(AfterValidator):
    shortest: int
    longest: int

    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> Any:
        schema = handler(core)
        in_seconds = schema.get("anyOf", [schema])[0]
        in_seconds.update(minimum=self.shortest, maximum=self.longest)
        return schema


def between(shortest: int, longest: int = LONGEST) -> AfterValidator:
    """Limits for a `Duration`, which are told in words rather than in seconds."""

    def checked(seconds: int) -> int:
        if seconds < shortest:
            raise ValueError(f"Type a span of {spell_duration(shortest)} or more.")
        if seconds > longest:
            raise ValueError(f"Type a span of {spell_duration(longest)} or less.")
        return seconds

    return _Between(checked, shortest, longest)


def _read_if_text(value: object) -> object:
    return read_duration(value) if isinstance(value, str) else value


_Seconds = Annotated[int, Field(ge=0, le=LONGEST, strict=True)]
Duration = Annotated[_Seconds, BeforeValidator(_read_if_text, _Seconds | str)]
Interval = Annotated[Duration, between(1)]
