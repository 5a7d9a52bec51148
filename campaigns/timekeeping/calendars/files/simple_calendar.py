"""Simple Calendar, the Foundry VTT module: its exports of versions 1 and 2, and its presets."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, ConfigDict, Field
from pydantic.alias_generators import to_camel

from campaigns.timekeeping.calendars.files.draft import (
    CalendarFileError,
    Draft,
    FilePart,
    Text,
    cannot_keep,
    check_clock,
    present_in,
    rotated,
)
from campaigns.timekeeping.calendars.spec import LATEST_START, LeapRule, Month
from campaigns.timekeeping.calendars.words import fold

# A file has one of these keys at its top.
MARKS = {"exportVersion", "calendars", "calendar", "monthSettings"}


def _either(key: str, in_version_1: str, **options: Any) -> Any:
    return Field(validation_alias=AliasChoices(key, in_version_1), **options)


class _Part(FilePart):
    model_config = ConfigDict(alias_generator=to_camel)


class _Named(_Part):
    name: Text = ""


class _Month(_Named):
    numeric_representation: int | None = None
    numeric_representation_offset: int | None = None
    number_of_days: int
    number_of_leap_year_days: int | None = None
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int | None = None

    @property
    def festival(self) -> bool:
        return self.intercalary and not self.intercalary_include


class _LeapYear(_Part):
    rule: Literal["none", "gregorian", "custom"] = "none"
    custom_mod: int | None = None
    starting_year: int | None = None


class _Time(_Part):
    hours_in_day: int = 24
    minutes_in_hour: int = 60
    seconds_in_minute: int = 60


class _SimpleYear(_Part):
    prefix: Text = ""
    postfix: Text = ""
    first_weekday: int = 0
    year_zero: Annotated[int, Field(ge=-LATEST_START, le=LATEST_START)] = 0
    year_names: list[Text] = []
    year_naming_rule: str = "default"
    year_names_start: int = 0


class _SimpleDate(_Part):
    year: int
    month: int
    day: int
    seconds: float | None = None


class _Calendar(_Named):
    current_date: _SimpleDate
    months: list[_Month] = _either("months", "monthSettings")
    weekdays: list[_Named] = _either("weekdays", "weekdaySettings", default=[])
    leap_year: _LeapYear = _either("leapYear", "leapYearSettings", default=_LeapYear())
    time: _Time = _either("time", "timeSettings", default=_Time())
    year: _SimpleYear = _either("year", "yearSettings", default=_SimpleYear())
    moons: object = _either("moons", "moonSettings", default=None)
    seasons: object = _either("seasons", "seasonSettings", default=None)


class _SimpleExport(_Part):
    calendars: list[dict[str, Any]] = []


def read(content: dict[str, Any], name: str) -> Draft:
    chosen, others = _choose(content, name)
    calendar = _Calendar.model_validate(chosen)
    time, year, now = calendar.time, calendar.year, calendar.current_date
    check_clock(time.hours_in_day, time.minutes_in_hour, time.seconds_in_minute)
    months, leap_rules = _read_months(calendar)
    month, day = _present(calendar, version_1="monthSettings" in chosen)
    restart = _restarting_weekday(calendar)
    year_names, lost_names = _read_year_names(year, now.year)
    notes = content.get("notes")
    extras = {
        "moons": calendar.moons,
        "seasons": calendar.seasons,
        "notes": any(notes.values()) if isinstance(notes, dict) else notes,
        "the time of day": now.seconds,
    }
    return Draft(
        year=now.year,
        month=month,
        day=day,
        months=months,
        leap_rules=leap_rules,
        weekdays=rotated([weekday.name for weekday in calendar.weekdays], restart or 0),
        origin=year.year_zero,
        first_weekday=year.first_weekday,
        weeks_restart=restart is not None,
        era=f"{year.prefix} {year.postfix}".strip(),
        year_names=year_names,
        names_from=year.year_names_start,
        left_out=[*present_in(extras), *lost_names, *(f"the calendar “{n}”" for n in others)],
    )


def _choose(content: dict[str, Any], name: str) -> tuple[dict[str, Any], list[str]]:
    """One calendar of the file, and the names of the rest."""
    if "monthSettings" in content:
        return content, []
    listed = {"calendars": [content["calendar"]]} if "calendar" in content else content
    calendars = _SimpleExport.model_validate(listed).calendars
    if not calendars:
        raise CalendarFileError("This export holds no calendar. Tick one, and export again.")
    names = [_Named.model_validate(calendar).name for calendar in calendars]
    for place, each in enumerate(names):
        if not name or fold(each) == fold(name):
            return calendars[place], names[:place] + names[place + 1 :]
    held = ", ".join(f"“{each}”" for each in names if each) or "one, with no name"
    raise CalendarFileError(f"The file has no calendar “{name}”. It has {held}.")


def _read_months(calendar: _Calendar) -> tuple[list[Month], list[LeapRule]]:
    leap, months, rules = calendar.leap_year, [], []
    every = {"none": 0, "gregorian": 4, "custom": leap.custom_mod or 0}[leap.rule]
    exceptions = {"except_every": 100, "but_every": 400} if leap.rule == "gregorian" else {}
    for month in calendar.months:
        name, days, leap_days = month.name, month.number_of_days, month.number_of_leap_year_days
        if offset := month.numeric_representation_offset:
            raise cannot_keep(f"the day offset of “{name}”, whose first day is {offset + 1}")
        # Without a rule, files still carry whatever leap days they once had.
        if every and leap_days is not None and leap_days != days:
            if every == 1:
                days = leap_days
            elif leap_days == days + 1:
                since = (leap.starting_year or 0) % exceptions.get("but_every", every)
                rules.append(LeapRule(month=name, every=every, counted_from=since, **exceptions))
            elif days:
                raise cannot_keep(f"“{name}” going from {days} days to {leap_days} in leap years")
            else:
                raise cannot_keep(f"the leap month “{name}”")
        months.append(Month(name=name, days=days, festival=month.festival))
    return months, rules


def _present(calendar: _Calendar, *, version_1: bool) -> tuple[str, int]:
    """Version 1 gives the numbers of the month and day. Version 2 gives their places, from 0."""
    now, first = calendar.current_date, int(version_1)
    for place, month in enumerate(calendar.months, first):
        number = month.numeric_representation if version_1 else None
        if now.month == (place if number is None else number):
            return month.name, now.day + 1 - first
    raise CalendarFileError(f"The file’s present date is in a month that it lacks: {now.month}.")


def _restarting_weekday(calendar: _Calendar) -> int | None:
    """The place in the week, from 0, on which every month begins. None if weeks run on."""
    months = [month for month in calendar.months if not month.festival]
    fixed = next((month for month in months if month.starting_weekday), None)
    if not (fixed and fixed.starting_weekday and calendar.weekdays):
        return None
    if any(month.starting_weekday != fixed.starting_weekday for month in months):
        raise cannot_keep(f"a starting weekday for “{fixed.name}” that other months do not share")
    return fixed.starting_weekday - 1


def _read_year_names(year: _SimpleYear, now: int) -> tuple[list[str], list[str]]:
    """The names that can take turns, and what of them is left out."""
    names, rule = year.year_names, year.year_naming_rule
    if not names or rule == "repeat":
        return names, []
    if rule == "default" and 0 <= now - year.year_names_start < len(names):
        return names, ["the end of the names of years (here they begin again)"]
    return [], ["the names of years"]
