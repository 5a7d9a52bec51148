"""Dates with months and years, written out and read back."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from statistics import mean

from campaigns.timekeeping.calendars.almanac import Almanac, Date
from campaigns.timekeeping.calendars.spec import Custom
from campaigns.timekeeping.calendars.words import any_of, fold, spellings
from rules.quantities.durations import DAY, WEEK, Units

_ISO_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")


class NamedDays:
    def __init__(self, spec: Custom, *, reads_iso: bool = False) -> None:
        self.almanac = Almanac(spec)
        self._spec = spec
        self._reads_iso = reads_iso
        self._true_months = [m for m in spec.months if m.days and not m.festival]
        lengths = [month.days for month in self._true_months or spec.months]
        self.units = Units(
            week=len(spec.weekdays) * DAY or WEEK,
            month=round(mean(lengths)) * DAY or DAY,
            year=sum(month.days for month in spec.months) * DAY,
        )

    def say(self, day: int) -> str:
        date = self.almanac.date_of(day)
        words = f"{self._say_in_year(date)} {self.say_year(date.year)}"
        if date.weekday and any(map(str.isdecimal, date.weekday)):
            return f"{words} ({date.weekday})"  # “2nd 12 Hammer” would read as two dates
        return f"{date.weekday} {words}" if date.weekday else words

    def say_briefly(self, day: int) -> str:
        return self._say_in_year(self.almanac.date_of(day))

    def year_of(self, day: int) -> str:
        return f"{self.almanac.date_of(day).year} {self._spec.era or ''}".rstrip()

    def say_year(self, year: int) -> str:
        words = f"{year} {self._spec.era}" if self._spec.era else str(year)
        name = self.almanac.name_of(year)
        return f"{words} ({name})" if name else words

    def shifted(self, day: int, years: int, months: int) -> int:
        """The same date so many years and months on, or the last day of a month too short for it.

        Festivals are not counted as months, and from one a month has its usual length.
        """
        year, month, number, _ = self.almanac.date_of(day)
        extra = 0
        if month in self._true_months:
            more, place = divmod(self._true_months.index(month) + months, len(self._true_months))
            year, month = year + more, self._true_months[place]
        else:
            extra = months * self.units.month // DAY
        days = self.almanac.days_of(month.name, year + years)
        return min(days.start + number, days.stop) - 1 + extra

    def find(self, typed: str, start: int, step: int) -> int | None:
        """The day meant, searching by `step` from `start` if need be. None if it is no date."""
        if self._reads_iso and (iso := _ISO_DATE.fullmatch(typed)) and 1 <= int(iso[2]) <= 12:
            return self._day_in(int(iso[1]), self._spec.months[int(iso[2]) - 1].name, int(iso[3]))
        if typed in self._months and typed in self._weekdays:
            month, day_name = self._months[typed], self._weekdays[typed]
            raise ValueError(
                f"“{typed}” could be the month {month} or the weekday {day_name}. "
                "Add the day of the month."
            )
        match = next(filter(None, (form.fullmatch(typed) for form in self._forms)), None)
        if not match:
            return None
        parts = match.groupdict()
        weekday = self._weekdays.get(parts.get("weekday", ""))
        if "month" not in parts:
            return next(d for d in count(start, step) if self.almanac.date_of(d).weekday == weekday)
        month, number = self._months[parts["month"]], int(parts.get("number", 1))
        if parts["year"]:
            self._refuse_short_year(parts["year"])
            day = self._day_in(int(parts["year"]), month, number)
        else:
            day = self._nearest(month, number, start, step)
        self._check(day, weekday, parts["year_name"])
        return day

    def _refuse_short_year(self, year: str) -> None:
        """The 27 of “3 March 27” is more likely a short year or an hour than a year long gone."""
        if len(year.lstrip("0")) < len(str(self._spec.start_year).lstrip("0")):
            raise ValueError(f"“{year}” is unclear. Type a year in full, or a time as 18:00.")

    def _say_in_year(self, date: Date) -> str:
        name = date.month.name
        alone = date.month.festival and self.almanac.is_one_day_festival(name)
        return name if alone else f"{date.number} {name}"

    def _day_in(self, year: int, month: str, number: int) -> int:
        days = self.almanac.days_of(month, year)
        if not days:
            raise ValueError(f"There is no {month} in {year}.")
        if not 1 <= number <= len(days):
            raise ValueError(f"{month} {year} ends with day {len(days)}, and has no day {number}.")
        return days[number - 1]

    def _nearest(self, month: str, number: int, start: int, step: int) -> int:
        if not 1 <= number <= (most := self.almanac.most_days(month)):
            raise ValueError(f"{month} ends by day {most}, and has no day {number}.")
        years = count(self.almanac.date_of(start).year, step)
        days = (day for y in years for day in self.almanac.days_of(month, y)[number - 1 : number])
        return next(day for day in days if (day - start) * step >= 0)

    def _check(self, day: int, weekday: str | None, year_name: str | None) -> None:
        date = self.almanac.date_of(day)
        if weekday and weekday != date.weekday:
            raise ValueError(f"That date is {self.say(day)}, not a {weekday}.")
        if year_name and year_name != fold(self.almanac.name_of(date.year) or ""):
            raise ValueError(f"That year is {self.say_year(date.year)}.")

    @cached_property
    def _months(self) -> dict[str, str]:
        return self._spellings([month.name for month in self._spec.months], self._spec.weekdays)

    @cached_property
    def _weekdays(self) -> dict[str, str]:
        return self._spellings(self._spec.weekdays, [month.name for month in self._spec.months])

    @staticmethod
    def _spellings(names: Sequence[str], others: Sequence[str]) -> dict[str, str]:
        """List the ways in which each name can be typed.

        A name in full is never taken for the beginning of one of the others.
        """
        taken = set(map(fold, others)) - set(map(fold, names))
        return {typed: name for typed, name in spellings(names).items() if typed not in taken}

    @cached_property
    def _forms(self) -> list[re.Pattern[str]]:
        """The ways to write a date. The first that fits is the one meant."""
        spec, months = self._spec, self._months
        feasts = [typed for typed, name in months.items() if self.almanac.is_one_day_festival(name)]
        weekday = f"(?P<weekday>{any_of(self._weekdays)})"
        month = f"(?P<month>{any_of(months)})"
        number = r"(?:the )?(?P<number>\d{1,3})(?:st|nd|rd|th)?"
        era, year_name = any_of([fold(spec.era or "")]), any_of(map(fold, spec.year_names))
        year = rf"(?: (?P<year>\d{{1,7}})(?: (?:{era}))?(?: (?P<year_name>{year_name}))?)?"
        forms = (
            f"(?P<month>{any_of(feasts)}){year}",
            f"(?:{weekday} )?{number} (?:of )?{month}{year}",
            f"{number} {month}{year} {weekday}",
            f"(?:{weekday} )?{month} {number}{year}",
            f"{month}{year}",
            weekday,
        )
        return [re.compile(form) for form in forms]
