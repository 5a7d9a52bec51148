"""The default calendar: "Day 12"."""

import re

_TYPED = re.compile(r"day ?(\d{1,7})")


class CountedDays:
    def __init__(self, first_day: int) -> None:
        self._first_day = first_day

    def say(self, day: int) -> str:
        return f"Day {day + self._first_day}"

    say_briefly = say

    def year_of(self, day: int) -> str:
        return ""

    def find(self, typed: str, start: int, step: int) -> int | None:
        match = _TYPED.fullmatch(typed)
        return int(match[1]) - self._first_day if match else None
