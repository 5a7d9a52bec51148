"""The default calendar: "Day 12"."""

import re

from rules.quantities.durations import DAY, STANDARD_UNITS

_TYPED = re.compile(r"day ?(\d{1,7})")


class CountedDays:
    units = STANDARD_UNITS

    def __init__(self, first_day: int) -> None:
        self._first_day = first_day

    def say(self, day: int) -> str:
        return f"Day {day + self._first_day}"

    say_briefly = say

    def year_of(self, day: int) -> str:
        return ""

    def shifted(self, day: int, years: int, months: int) -> int:
        return day + (years * self.units.year + months * self.units.month) // DAY

    def find(self, typed: str, start: int, step: int) -> int | None:
        match = _TYPED.fullmatch(typed)
        return int(match[1]) - self._first_day if match else None
