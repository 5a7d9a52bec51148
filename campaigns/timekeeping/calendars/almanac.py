"""The arithmetic of months and years. A `day` counts from the campaign's first, which is 0."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from campaigns.timekeeping.calendars.spec import Custom, Month


class Date(NamedTuple):
    year: int
    month: Month
    number: int
    weekday: str | None


class _Year(NamedTuple):
    """Running totals at the start of each month and at the year's end."""

    days: list[int]
    weekdays: list[int]


class Almanac:
    def __init__(self, spec: Custom) -> None:
        self.spec = spec
        self._places = {month.name: place for place, month in enumerate(spec.months)}
        self._year = lru_cache(maxsize=16)(self._lay_out)
        self._mean_year = (self._days_before(10**6) - self._days_before(0)) / 10**6

        start_of_month = self._year(spec.start_year).days[self._places[spec.start_month]]
        self._first_day = start_of_month + spec.start_day - 1
        first_weekday = spec.weekdays.index(spec.start_weekday) if spec.start_weekday else 0
        self._weekday_shift = first_weekday - self.weekdays_before(0)

    def date_of(self, day: int) -> Date:
        year, place, into_month = self._locate(day)
        month, week, weekday = self.spec.months[place], self.spec.weekdays, None
        if week and not month.festival:
            passed = self._year(year).weekdays[place] + self._weekday_shift
            weekday = week[(into_month + (0 if self.spec.weeks_restart else passed)) % len(week)]
        return Date(year, month, into_month + 1, weekday)

    def weekdays_before(self, day: int) -> int:
        """A running count of the days that are no festival. Only differences mean anything."""
        year, place, into_month = self._locate(day)
        passed = self._year(year).weekdays[place]
        return passed if self.spec.months[place].festival else passed + into_month

    def days_of(self, month: str, year: int) -> range:
        place, starts = self._places[month], self._year(year).days
        return range(starts[place] - self._first_day, starts[place + 1] - self._first_day)

    def most_days(self, month: str) -> int:
        leaps = any(rule.month == month for rule in self.spec.leap_rules)
        return self.spec.months[self._places[month]].days + leaps

    def is_one_day_festival(self, month: str) -> bool:
        return self.spec.months[self._places[month]].festival and self.most_days(month) == 1

    def name_of(self, year: int) -> str | None:
        names = self.spec.year_names
        return names[(year - self.spec.start_year) % len(names)] if names else None

    def _locate(self, day: int) -> tuple[int, int, int]:
        """The day's year, its month's place in that year, and its own place in the month."""
        day += self._first_day
        number = int(day / self._mean_year)
        while not (year := self._year(number)).days[0] <= day < year.days[-1]:
            number += 1 if day >= year.days[-1] else -1
        place = bisect_right(year.days, day) - 1
        return number, place, day - year.days[place]

    def _lay_out(self, year: int) -> _Year:
        months = self.spec.months
        added = {rule.month: rule.days_in(year) for rule in self.spec.leap_rules}
        lengths = [month.days + added.get(month.name, 0) for month in months]
        in_weeks = [0 if m.festival else days for m, days in zip(months, lengths, strict=True)]
        return _Year(
            list(accumulate(lengths, initial=self._days_before(year))),
            list(accumulate(in_weeks, initial=self._days_before(year, festivals=False))),
        )

    def _days_before(self, year: int, *, festivals: bool = True) -> int:
        days = {m.name: m.days for m in self.spec.months if festivals or not m.festival}
        leaps = sum(rule.days_before(year) for rule in self.spec.leap_rules if rule.month in days)
        return year * sum(days.values()) + leaps
