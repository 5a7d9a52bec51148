"""How a calendar would look, before it is saved."""

from dataclasses import dataclass

from campaigns.models import Campaign
from campaigns.sheets.clock.status import game_time
from campaigns.timekeeping.calendars import Calendar, Spec, load_spec
from campaigns.timekeeping.calendars.named_days import NamedDays

_COLUMNS_WITHOUT_WEEKS = 10


@dataclass(frozen=True)
class MonthSheet:
    title: str
    festival: bool
    weekdays: tuple[str, ...]
    rows: list[list[int | None]]
    today: int | None
    year_length: int
    # A day in each neighbouring month, counted from the campaign's first.
    before: int
    after: int


@dataclass(frozen=True)
class CalendarSheet:
    today: str
    beginning: str
    month: MonthSheet | None
    saved: bool


def calendar_sheet(campaign: Campaign, spec: Spec, day: int | None = None) -> CalendarSheet:
    """Describe a campaign's calendar.

    With the month that holds `day`, or else today, if the calendar has months.
    """
    dates, now = Calendar(spec, campaign.start_time), game_time(campaign)
    today, month = dates.day(now), None
    if isinstance(dates.days, NamedDays):
        month = _month_sheet(dates.days, today if day is None else day, today)
    return CalendarSheet(
        dates.show(now), dates.show(0), month, spec == load_spec(campaign.calendar)
    )


def _month_sheet(names: NamedDays, day: int, today: int) -> MonthSheet:
    almanac = names.almanac
    year, month, _, _ = almanac.date_of(day)
    days = almanac.days_of(month.name, year)
    first_weekday = almanac.date_of(days[0]).weekday
    weekdays = almanac.spec.weekdays if first_weekday else ()
    width = len(weekdays) or _COLUMNS_WITHOUT_WEEKS
    blanks = weekdays.index(first_weekday) if first_weekday else 0
    cells = [*[None] * blanks, *range(1, len(days) + 1), *[None] * (-(blanks + len(days)) % width)]
    return MonthSheet(
        title=f"{month.name} {names.say_year(year)}",
        festival=month.festival,
        weekdays=weekdays,
        rows=[cells[start : start + width] for start in range(0, len(cells), width)],
        today=days.index(today) + 1 if today in days else None,
        year_length=sum(len(almanac.days_of(each.name, year)) for each in almanac.spec.months),
        before=days.start - 1,
        after=days.stop,
    )
