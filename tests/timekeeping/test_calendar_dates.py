from datetime import date, datetime, time, timedelta
from itertools import count, cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.timekeeping.calendars import Calendar, calendar_for
from campaigns.timekeeping.calendars.calendar import LAST_SECOND
from campaigns.timekeeping.calendars.presets import RIVER_RECKONING, TWELVE_MOONS
from campaigns.timekeeping.calendars.spec import Custom, Gregorian, LeapRule, Month
from rules.quantities.durations import DAY, HOUR
from tests.support.properties import examples

# Names that could be taken for one another, for a time or for a pattern.
NAMES = ["Sun", "Sun Sun", "Midnight", "Today", "Days", "St. Æsc’s (Eve)", "a|b*", "霜月", "Last"]


@st.composite
def invented(draw):
    names = draw(st.permutations(NAMES))
    months = [Month(name=names[0], days=draw(st.integers(4, 9)))]
    months += [
        Month(name=name, days=draw(st.integers(0, 3)), festival=draw(st.booleans()))
        for name in names[1:5]
    ]
    rules = [
        LeapRule(
            month=month.name,
            counted_from=draw(st.integers(0, 30)),
            **dict(islice({"every": 2, "except_every": 6, "but_every": 12}.items(), clauses)),
        )
        for month in months
        if (clauses := draw(st.integers(0 if month.days else 1, 3)))
    ]
    weekdays = names[5 : draw(st.integers(5, 9))]
    start = draw(st.sampled_from([month for month in months if month.days]))
    return Custom(
        months=draw(st.permutations(months)),
        weekdays=weekdays,
        leap_rules=rules,
        era=draw(st.sampled_from([None, "AM", "Sun"])),
        year_names=draw(st.lists(st.sampled_from(NAMES), max_size=3)),
        start_year=draw(st.integers(0, 2000)),
        start_month=start.name,
        start_day=draw(st.integers(1, start.days)),
        start_weekday=draw(st.sampled_from(weekdays or [None])),
    )


def is_leap(rule, year):
    for period, verdict in ((rule.but_every, True), (rule.except_every, False), (rule.every, True)):
        if period and (year - rule.counted_from) % period == 0:
            return verdict
    return False


def day_by_day(spec):
    """The slow twin: tear one page after another off the calendar."""
    week = cycle(spec.weekdays or [None])
    if spec.weekdays:
        week = islice(week, spec.weekdays.index(spec.start_weekday), None)
    begun = False
    for year in count(spec.start_year):
        for month in spec.months:
            leap = any(r.month == month.name and is_leap(r, year) for r in spec.leap_rules)
            for number in range(1, month.days + leap + 1):
                begun = begun or (month.name, number) == (spec.start_month, spec.start_day)
                if begun:
                    yield year, month, number, None if month.festival else next(week)


@examples(100)
@given(invented())
def test_dates_agree_with_counting_the_days_one_by_one(spec):
    almanac = Calendar(spec, time(0)).days.almanac
    assert [almanac.date_of(day) for day in range(300)] == list(islice(day_by_day(spec), 300))


@examples(100)
@given(invented(), st.times(), st.integers(0, LAST_SECOND), st.booleans())
def test_whatever_is_shown_reads_back_as_the_same_second(spec, start_time, second, past):
    dates = Calendar(spec, start_time)
    assert dates.read(dates.show(second), 5 * DAY, past=past) == second


@examples(100)
@given(st.dates(max_value=date(8900, 1, 1)), st.integers(0, LAST_SECOND))
def test_gregorian_dates_agree_with_the_standard_library(start, second):
    real = datetime.combine(start, time(8)) + timedelta(seconds=second)
    shown = Calendar(Gregorian(start_date=start), time(8)).date(second)
    assert shown == f"{real:%A} {real.day} {real:%B} {real.year}"


def test_gregorian_dates_run_on_past_the_year_9999():
    dates = Calendar(Gregorian(start_date=date.max), time(8))
    assert dates.date(DAY) == "Saturday 1 January 10000"


def test_the_default_counts_days_from_the_starting_time():
    dates = calendar_for({}, time(8))
    assert [dates.show(second) for second in (0, 16 * HOUR - 1, 16 * HOUR)] == [
        "Day 1, 08:00",
        "Day 1, 23:59:59",
        "Day 2, 00:00",
    ]


def test_a_festival_is_a_whole_day_of_its_own_that_the_week_waits_for():
    dates = Calendar(TWELVE_MOONS, time(0))
    eve = dates.read("30 Haymoon 1208 00:00", 0)
    assert [dates.date(eve + day * DAY) for day in range(4)] == [
        "Monday 30 Haymoon 1208",
        "Bonfire Day 1208",
        "Stray Day 1208",
        "Tuesday 1 Goldmoon 1208",
    ]


def test_a_year_carries_its_era_and_its_name():
    dates = Calendar(RIVER_RECKONING, time(8))
    assert dates.date(0) == "Oar 1 Melt 318 RR (Year of the Heron)"
    assert dates.date(364 * DAY) == "Oar 1 Melt 319 RR (Year of the Otter)"
    assert dates.short_date(0) == "1 Melt"


@pytest.mark.parametrize(("at", "hours"), [(time(9), 1), (time(8), 24), (time(6), 22)])
def test_the_next_time_of_day_is_strictly_later(at, hours):
    assert calendar_for({}, time(8)).next_time_of_day(DAY, at) == DAY + hours * HOUR
