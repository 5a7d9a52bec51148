"""The JSON export of Fantasy-Calendar."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from campaigns.timekeeping.calendars.files.draft import (
    CalendarFileError,
    Draft,
    FilePart,
    Text,
    cannot_keep,
    check_clock,
    present_in,
)
from campaigns.timekeeping.calendars.spec import MOST_NAMES, LeapRule, Month

# In “400,!100,4”, a “!” denies the leap day. A “+” ignores the offset.
_TERM = re.compile(r"(?P<marks>[!+]{0,2})(?P<years>[1-9][0-9]{0,5})")
_CLAUSES = ("every", "except_every", "but_every")


class _Recurring(FilePart):
    name: Text = ""
    interval: Annotated[Text, AfterValidator(lambda text: text.removesuffix(".0"))] = "1"
    offset: int | None = None


class _Timespan(_Recurring):
    type: str = "month"
    length: int
    week: list[Text] | None = None


class _LeapDay(_Recurring):
    timespan: int
    intercalary: bool = False
    day: int | None = None  # the day that an intercalary one follows
    adds_week_day: bool = False
    cyclic_interval: bool = False


class _YearData(FilePart):
    global_week: list[Text] = []
    first_day: int = 1
    overflow: bool = True
    timespans: Annotated[list[_Timespan], Field(max_length=MOST_NAMES)]
    leap_days: list[_LeapDay] = []


class _Clock(FilePart):
    enabled: bool = True
    hours: int = 24
    minutes: int = 60


class _EraSettings(FilePart):
    ends_year: bool = False
    restart: bool = False


class _Era(FilePart):
    name: Text = ""
    settings: _EraSettings = _EraSettings()


class _Settings(FilePart):
    year_zero_exists: bool = False


class _Listing(FilePart):
    data: object = None


class _StaticData(FilePart):
    year_data: _YearData
    clock: _Clock = _Clock()
    eras: list[_Era] = []
    settings: _Settings = _Settings()
    moons: object = None
    seasons: _Listing = _Listing()
    cycles: _Listing = _Listing()


class _FantasyDate(FilePart):
    year: int
    timespan: int
    day: int
    hour: int | None = None
    minute: int | None = None


class _FantasyExport(FilePart):
    static_data: _StaticData
    dynamic_data: _FantasyDate
    events: object = None


# A month, and the rule that adds a day to it.
_Piece = tuple[Month, LeapRule | None]


def read(content: dict[str, Any]) -> Draft:
    export = _FantasyExport.model_validate(content)
    static, year, now = export.static_data, export.static_data.year_data, export.dynamic_data
    _check_keepable(static)
    spans = [
        _read_timespan(span, [leap for leap in year.leap_days if leap.timespan == place])
        for place, span in enumerate(year.timespans)
    ]
    month, day = _present(spans, now)
    extras = {
        "moons": static.moons,
        "seasons": static.seasons.data,
        "eras": static.eras,
        "cycles": static.cycles.data,
        "events": export.events,
        "the time of day": now.hour or now.minute,
    }
    return Draft(
        year=now.year,
        month=month,
        day=day,
        months=[month for pieces in spans for month, _ in pieces],
        leap_rules=[rule for pieces in spans for _, rule in pieces if rule],
        weekdays=year.global_week,
        origin=0 if static.settings.year_zero_exists else 1,
        first_weekday=year.first_day - 1,
        weeks_restart=not year.overflow,
        left_out=present_in(extras),
    )


def _check_keepable(static: _StaticData) -> None:
    if static.clock.enabled:
        check_clock(static.clock.hours, static.clock.minutes)
    for era in static.eras:
        if era.settings.ends_year or era.settings.restart:
            effect = "ends its year early" if era.settings.ends_year else "restarts the years"
            raise cannot_keep(f"the era “{era.name}”, which {effect}")
    for span in static.year_data.timespans:
        if span.week and span.week != static.year_data.global_week:
            raise cannot_keep(f"a week of its own for “{span.name}”")
        if span.interval != "1" and span.length != 1:
            raise cannot_keep(f"the leap month “{span.name}”")
    for leap in static.year_data.leap_days:
        if leap.adds_week_day and not leap.intercalary:
            raise cannot_keep(f"the leap day “{leap.name}”, which adds a weekday")
        if leap.cyclic_interval:
            raise cannot_keep(f"the leap day “{leap.name}”, which follows a cycle")


def _read_timespan(span: _Timespan, leaps: list[_LeapDay]) -> list[_Piece]:
    """The month, with its intercalary leap days as festivals before and after it."""
    before: list[_Piece] = []
    after: list[_Piece] = []
    rule = _read_interval(span, span.name)
    days = 0 if rule else span.length
    for leap in leaps:
        if span.interval != "1":
            raise cannot_keep(f"the leap day “{leap.name}” in the leap month “{span.name}”")
        if leap.intercalary:
            if 0 < (leap.day or 0) < span.length:
                raise cannot_keep(f"the leap day “{leap.name}” in the middle of “{span.name}”")
            own = _read_interval(leap, leap.name)
            festival = Month(name=leap.name, days=0 if own else 1, festival=True)
            (after if leap.day else before).append((festival, own))
        elif not (added := _read_interval(leap, span.name)):
            days += 1
        elif rule:
            raise cannot_keep(f"a second leap day, “{leap.name}”, in “{span.name}”")
        else:
            rule = added
    month = Month(name=span.name, days=days, festival=span.type == "intercalary")
    return [*before, (month, rule), *after]


def _read_interval(part: _Recurring, month: str) -> LeapRule | None:
    """None for what comes every year."""
    if part.interval == "1":
        return None
    refusal = cannot_keep(f"the leap rule “{part.interval}” of “{part.name}”")
    written = part.interval.replace(" ", "").split(",")
    matches = [match for term in written if (match := _TERM.fullmatch(term))]
    if not len(matches) == len(written) <= len(_CLAUSES):
        raise refusal
    terms = sorted((int(match["years"]), match["marks"]) for match in matches)
    offsets = [0 if "+" in marks else (part.offset or 0) % years for years, marks in terms]
    for clause, (years, marks), offset in zip(_CLAUSES, terms, offsets, strict=False):
        if ("!" in marks) != (clause == "except_every") or offsets[-1] % years != offset:
            raise refusal
    clauses = {clause: years for clause, (years, _) in zip(_CLAUSES, terms, strict=False)}
    try:
        return LeapRule(month=month, counted_from=offsets[-1], **clauses)
    except ValueError:
        raise refusal from None


def _present(spans: list[list[_Piece]], now: _FantasyDate) -> tuple[str, int]:
    """Find the file's present date.

    The file counts a timespan's intercalary leap days among its days.
    """
    day = now.day
    for month, rule in spans[now.timespan] if 0 <= now.timespan < len(spans) else []:
        length = month.days + (rule.days_in(now.year) if rule else 0)
        if 1 <= day <= length:
            return month.name, day
        day -= length
    raise CalendarFileError(
        f"The file’s present date, day {now.day} of month {now.timespan + 1}, does not exist."
    )
