"""Spans of game time, as people type and say them. A span is a whole number of seconds."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, GetJsonSchemaHandler, ValidationInfo

from rules.quantities.duration_text import AT_ONCE, NEVER, read_amounts, tidy

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
LONGEST = 100 * 365 * DAY

_UNITS = ((DAY, "d"), (HOUR, "h"), (MINUTE, "min"), (1, "s"))
_FIXED = {
    "second": 1,
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "tenday": 10 * DAY,
    "fortnight": 14 * DAY,
}


@dataclass(frozen=True)
class Units:
    """The seconds in each unit that differs from campaign to campaign."""

    week: int = WEEK
    month: int = 30 * DAY
    year: int = 365 * DAY
    round: int | None = None

    @staticmethod
    def vary(*units: str) -> bool:
        """Whether any of these units differs from campaign to campaign."""
        return any(unit not in _FIXED for unit in units)

    @staticmethod
    def of(info: ValidationInfo) -> "Units":
        """Find the units that a model is being read with, which are given as pydantic's context."""
        return info.context if isinstance(info.context, Units) else STANDARD_UNITS

    def length_of(self, unit: str) -> int:
        length: int | None = _FIXED.get(unit) or getattr(self, unit)
        if length is None:
            raise ValueError("A round has no set length here. Type the duration in seconds.")
        return length

    def seconds_in(self, amounts: Mapping[str, Fraction]) -> int:
        """Add up the amounts as whole seconds.

        A part of a second is dropped, unless it was typed as one: then it is rounded.
        """
        seconds = sum(amount * self.length_of(unit) for unit, amount in amounts.items())
        return round(seconds) if amounts.get("second", 0) % 1 else int(seconds)


STANDARD_UNITS = Units()  # where there is no campaign


def read_duration(text: str, units: Units = STANDARD_UNITS) -> int:
    """Read a span as seconds, or raise a ValueError that says what to type instead."""
    seconds = units.seconds_in(read_amounts(text))
    if seconds > LONGEST:
        raise ValueError("A duration can be 100 years at most.")
    return seconds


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


def _read_if_text(value: object, info: ValidationInfo) -> object:
    return read_duration(value, Units.of(info)) if isinstance(value, str) else value


def _none_for(words: frozenset[str]) -> BeforeValidator:
    return BeforeValidator(
        lambda value: None if isinstance(value, str) and tidy(value) in words else value
    )


# For an optional span: the words that say what leaving it out means.
OR_NEVER = _none_for(NEVER)
OR_AT_ONCE = _none_for(AT_ONCE | {"none"})

_Seconds = Annotated[int, Field(ge=0, le=LONGEST, strict=True)]
Duration = Annotated[_Seconds, BeforeValidator(_read_if_text, _Seconds | str)]
Interval = Annotated[Duration, between(1)]
IntervalOrNever = Annotated[Interval | None, OR_NEVER]
