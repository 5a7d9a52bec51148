"""Moments as people type them. Seconds here count from midnight on the campaign's first day."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from campaigns.timekeeping.calendars.counted_days import CountedDays
from campaigns.timekeeping.calendars.named_days import NamedDays
from campaigns.timekeeping.calendars.times import split_time
from campaigns.timekeeping.calendars.words import fold
from rules.quantities.duration_text import (
    AT_ONCE,
    UNITS,
    is_duration,
    read_amounts,
    refuse_ambiguous,
    refuse_dice,
    tidy,
)
from rules.quantities.durations import DAY, LONGEST, Units

_LONGEST_TEXT = 250
_NEAR_DAYS = {
    "day before yesterday": -2,
    "yesterday": -1,
    "today": 0,
    "tomorrow": 1,
    "day after tomorrow": 2,
}
_DIRECTIONS = {"last": -1, "next": 1}
_UP_TO = re.compile(r"^(?:until|till|til|to) ")
_VAGUE = re.compile(r"\b(?:dusk|sunset|sundown|nightfall|tonight|morning|afternoon|evening)\b")
_ALL_DIGITS = re.compile(r"\b\d+(?:/\d+(?:/\d+)?|[.-]\d+[.-]\d+)\b")


class Reading(NamedTuple):
    second: int
    relative: bool = False  # it was typed as a span from now, and so moves with the clock


@dataclass(frozen=True)
class Reader:
    days: CountedDays | NamedDays
    units: Units
    dawn: int
    now: int
    step: int  # 1 to look ahead for what is left out, -1 to look back

    def read(self, text: str) -> Reading:
        if len(text) > _LONGEST_TEXT:
            raise ValueError("That is too long for a date.")
        if not (typed := fold(text)):
            raise ValueError("Say when.")
        if typed in AT_ONCE:
            return Reading(self.now)
        if (moment := self.named_moment(typed)) is not None:
            return Reading(moment)
        rest, at = split_time(_UP_TO.sub("", typed), self.dawn)
        span = self._span(rest, text)
        if at is None:
            return Reading(self.now + span, relative=True)
        if span % DAY:
            raise ValueError("A time of day goes only with whole days, as in “2 days ago 20:00”.")
        return Reading((self.now + span) // DAY * DAY + at)

    def named_moment(self, typed: str) -> int | None:
        """The moment that a date, a time of day or both name; None for anything else."""
        # The whole text first, since a calendar may call a festival "Midnight".
        moment = self._as_date(typed, self.now % DAY)
        if moment is None and _UP_TO.match(typed):
            return self.named_moment(_UP_TO.sub("", typed))
        if moment is not None and fold(self.days.say_briefly(moment // DAY)) == typed:
            return moment
        rest, at = split_time(typed, self.dawn)
        # Alone, “dawn” is a time of day even where a month's name begins so.
        if at is None or (moment is not None and rest):
            return moment
        return self._as_date(rest, at)

    def seconds_in(self, amounts: Mapping[str, Fraction], direction: int) -> int:
        """Whole years and months are counted on the calendar from today, and the rest by length."""
        if self.units.seconds_in(amounts) > LONGEST:
            raise ValueError("A duration can be 100 years at most.")
        whole = {unit: Fraction(int(amounts.get(unit, 0))) for unit in ("year", "month")}
        today = self.now // DAY
        day = self.days.shifted(today, *(direction * int(amount) for amount in whole.values()))
        rest = self.units.seconds_in(amounts) - self.units.seconds_in(whole)
        return (day - today) * DAY + direction * rest

    def _as_date(self, typed: str, at: int) -> int | None:
        """Read text as a date, if it is one.

        A month's name can begin like a unit: “12 second” may be a date, a span, or both.
        """
        if not is_duration(typed):
            return self._on_day(typed, at)
        try:
            moment = self._on_day(typed, at)
        except ValueError:
            return None
        if moment is None:
            return None
        span = f"in {typed}" if self.step > 0 else f"{typed} ago"
        date = self.days.say_briefly(moment // DAY)
        raise ValueError(f"“{typed}” could be a span or a date. Say “{span}”, or “on {date}”.")

    def _on_day(self, typed: str, at: int) -> int | None:
        today = self.now // DAY
        if (near := _NEAR_DAYS.get(typed.removeprefix("the "))) is not None:
            return (today + near) * DAY + at
        # The last day on which that time has come; the next is the first on which it has not.
        start = (self.now - at) // DAY + (self.step > 0)
        day = self.days.find(typed, start, self.step) if typed else start
        word, _, rest = typed.partition(" ")
        if day is None and word in ("on", "of", "this"):
            day = self.days.find(rest, start, self.step)
        elif day is None and (step := _DIRECTIONS.get(word)):
            day = self.days.find(rest, today + step, step)
        return None if day is None else day * DAY + at

    def _span(self, typed: str, text: str) -> int:
        direction, length = self._direction(typed)
        if is_duration(length):
            return self.seconds_in(read_amounts(length), direction)
        if digits := _ALL_DIGITS.search(typed):
            raise ValueError(f"“{digits[0]}” is ambiguous: the day or the month could come first.")
        refuse_dice(length)
        refuse_ambiguous(self._direction(tidy(text))[1])  # folding drops the comma of “1,5 hours”
        if vague := _VAGUE.search(typed):
            raise ValueError(f"“{vague[0]}” has no set hour. Name the time.")
        raise ValueError(f"“{text.strip()}” is not a date or time in this calendar.")

    def _direction(self, typed: str) -> tuple[int, str]:
        """Which way a span is counted, and its words without those that said so."""
        word, _, rest = typed.removeprefix("the ").partition(" ")
        if word in _DIRECTIONS and rest in UNITS.values():
            return _DIRECTIONS[word], f"1 {rest}"
        if ahead := re.fullmatch(r"(?:in |after |\+ ?)(.+)|(.+) (?:later|from now)", typed):
            return 1, ahead[1] or ahead[2]
        if behind := re.fullmatch(r"(.+) (?:ago|earlier|back)", typed):
            return -1, behind[1]
        return self.step, typed
