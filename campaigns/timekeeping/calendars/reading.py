"""Moments as people type them. Seconds here count from midnight on the campaign's first day."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.timekeeping.calendars.counted_days import CountedDays
from campaigns.timekeeping.calendars.named_days import NamedDays
from campaigns.timekeeping.calendars.times import split_time
from campaigns.timekeeping.calendars.words import fold
from rules.durations import DAY, read_duration, refuse_dice

_LONGEST_TEXT = 250
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_DIRECTIONS = {"last": -1, "next": 1}
_ALL_DIGITS = re.compile(r"\b\d+(?:/\d+(?:/\d+)?|[.-]\d+[.-]\d+)\b")


class Reading(NamedTuple):
    second: int
    relative: bool = False  # it was typed as a span from now, and so moves with the clock


@dataclass(frozen=True)
class Reader:
    days: CountedDays | NamedDays
    now: int
    step: int  # 1 to look ahead for what is left out, -1 to look back

    def read(self, text: str) -> Reading:
        if len(text) > _LONGEST_TEXT:
            raise ValueError("That is too long for a date.")
        if not (typed := fold(text)):
            raise ValueError("Say when.")
        if typed == "now":
            return Reading(self.now)
        # The whole text first, since a calendar may call a festival "Midnight".
        if (moment := self._as_date(typed, self.now % DAY)) is not None:
            return Reading(moment)
        rest, at = split_time(typed)
        if at is not None and (moment := self._as_date(rest, at)) is not None:
            return Reading(moment)
        span = self._span(rest, text)
        if at is None:
            return Reading(self.now + span, relative=True)
        if span % DAY:
            raise ValueError("A time of day goes only with whole days, as in “2 days ago 20:00”.")
        return Reading((self.now + span) // DAY * DAY + at)

    def _as_date(self, typed: str, at: int) -> int | None:
        """A month's name can begin like a unit: “12 second” may be a date, a span, or both."""
        if not _is_duration(typed):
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
        if typed in _NEAR_DAYS:
            return (today + _NEAR_DAYS[typed]) * DAY + at
        # The last day on which that time has come; the next is the first on which it has not.
        start = (self.now - at) // DAY + (self.step > 0)
        day = self.days.find(typed, start, self.step) if typed else start
        word, _, rest = typed.partition(" ")
        if day is None and word == "on":
            day = self.days.find(rest, start, self.step)
        elif day is None and (step := _DIRECTIONS.get(word)):
            day = self.days.find(rest, today + step, step)
        return None if day is None else day * DAY + at

    def _span(self, typed: str, text: str) -> int:
        if digits := _ALL_DIGITS.search(typed):
            raise ValueError(f"“{digits[0]}” is ambiguous: the day or the month could come first.")
        refuse_dice(typed)
        direction, length = self.step, typed
        if typed.startswith("in "):
            direction, length = 1, typed.removeprefix("in ")
        elif typed.endswith(" ago"):
            direction, length = -1, typed.removesuffix(" ago")
        try:
            return direction * read_duration(length)
        except ValueError:
            raise ValueError(f"“{text.strip()}” is not a date or time in this calendar.") from None


def _is_duration(typed: str) -> bool:
    try:
        read_duration(typed)
    except ValueError:
        return False
    return True
