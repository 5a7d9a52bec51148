import re
from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.timekeeping.calendars import Calendar
from campaigns.timekeeping.calendars.calendar import LAST_SECOND
from campaigns.timekeeping.calendars.presets import RIVER_RECKONING, TWELVE_MOONS
from campaigns.timekeeping.calendars.spec import DayCount, Gregorian
from rules.quantities.durations import DAY
from tests.support.properties import examples

DAYS, MOONS, RIVER, OURS = CALENDARS = [
    Calendar(spec, time(16, 20))
    for spec in (DayCount(), TWELVE_MOONS, RIVER_RECKONING, Gregorian(start_date=date(1890, 1, 1)))
]
NOW = 11 * DAY  # Day 12; Tuesday 12 Frostmoon 1204; Sunday 12 January 1890


@pytest.mark.parametrize(
    ("dates", "typed", "meant"),
    [
        (DAYS, "day 14 6:05", "Day 14, 06:05"),
        (DAYS, "9 p.m. on Day 3", "Day 3, 21:00"),
        (DAYS, "now", "Day 12, 16:20"),
        (DAYS, "16:21", "Day 12, 16:21"),
        (DAYS, "16:20", "Day 13, 16:20"),
        (DAYS, "tomorrow at 18.30", "Day 13, 18:30"),
        (DAYS, "6.30pm", "Day 12, 18:30"),
        (DAYS, "Day 14 at 21", "Day 14, 21:00"),
        (DAYS, "9 o’clock pm", "Day 12, 21:00"),
        (DAYS, "12am", "Day 13, 00:00"),
        (DAYS, "12:30pm", "Day 13, 12:30"),
        (DAYS, "Tomorrow", "Day 13, 16:20"),
        (DAYS, "tomorrow at noon", "Day 13, 12:00"),
        (DAYS, "yesterday 20:00", "Day 11, 20:00"),
        (DAYS, "3 hours ago", "Day 12, 13:20"),
        (DAYS, "1.5 hours", "Day 12, 17:50"),
        (DAYS, "in 2 days at 9am", "Day 14, 09:00"),
        (MOONS, "Wednesday 9am", "Wednesday 13 Frostmoon 1204, 09:00"),
        (MOONS, "tue 18:00", "Tuesday 12 Frostmoon 1204, 18:00"),
        (MOONS, "this friday", "Friday 15 Frostmoon 1204, 16:20"),
        (DAYS, "the day after tomorrow at noon", "Day 14, 12:00"),
        (DAYS, "the next day", "Day 13, 16:20"),
        (DAYS, "dawn of day 20", "Day 20, 06:00"),
        (OURS, "1890-02-01T10:00", "Saturday 1 February 1890, 10:00"),
        (OURS, "1890/2/1", "Saturday 1 February 1890, 16:20"),
        (MOONS, "next tue 18:00", "Tuesday 19 Frostmoon 1204, 18:00"),
        (MOONS, "last friday", "Friday 8 Frostmoon 1204, 16:20"),
        (MOONS, "the 20th of frost", "Wednesday 20 Frostmoon 1204, 16:20"),
        (MOONS, "11 frostmoon", "Thursday 11 Frostmoon 1205, 16:20"),
        (MOONS, "darkmoon", "Sunday 1 Darkmoon 1204, 16:20"),
        (MOONS, "stray day", "Stray Day 1208, 16:20"),
        (MOONS, "2 lantern nights midnight", "2 Lantern Nights 1204, 00:00"),
        (OURS, "March 3rd, 1891 at 7:15 PM", "Tuesday 3 March 1891, 19:15"),
        (OURS, "29 feb", "Monday 29 February 1892, 16:20"),
        (OURS, "1890-02-01 10:00", "Saturday 1 February 1890, 10:00"),
    ],
)
def test_what_is_left_out_is_the_nearest_ahead(dates, typed, meant):
    assert dates.show(dates.read(typed, NOW)) == meant


@pytest.mark.parametrize(
    ("dates", "typed", "meant"),
    [
        (DAYS, "16:20", "Day 12, 16:20"),
        (DAYS, "16:21", "Day 11, 16:21"),
        (DAYS, "2 days", "Day 10, 16:20"),
        (DAYS, "in an hour", "Day 12, 17:20"),
        (MOONS, "Wednesday 9am", "Wednesday 6 Frostmoon 1204, 09:00"),
        (MOONS, "12 frostmoon", "Tuesday 12 Frostmoon 1204, 16:20"),
        (MOONS, "last tuesday", "Tuesday 5 Frostmoon 1204, 16:20"),
    ],
)
def test_when_backdating_it_is_the_nearest_behind(dates, typed, meant):
    assert dates.show(dates.read(typed, NOW, past=True)) == meant


@pytest.mark.parametrize(
    ("dates", "typed", "message"),
    [
        (MOONS, "01/02/1204", "“01/02/1204” is ambiguous"),
        (OURS, "1.2.1890 10:00", "“1.2.1890” is ambiguous"),
        (OURS, "1/2", "“1/2” is ambiguous"),
        (OURS, "29 February 1900", "ends with day 28"),
        (OURS, "30 February", "has no day 30"),
        (OURS, "1890-13-01", "ambiguous"),
        (DAYS, "1,5 hours ago", "comma in “1,5 hours” is ambiguous"),
        (DAYS, "in 1,500 hours", "comma in “1,500 hours” is ambiguous"),
        (OURS, "3 ju", "not a date"),
        (MOONS, "Stray Day 1205", "no Stray Day in 1205"),
        (MOONS, "Monday 13 Frostmoon", "is Wednesday 13 Frostmoon 1204"),
        (MOONS, "day 12", "like “13 Frostmoon 16:20”"),
        (RIVER, "1 Ice 318 Year of the Pike", "318 RR (Year of the Heron)"),
        (DAYS, "Wednesday", "like “Day 13 16:20”"),
        (DAYS, "24:00", "00:00 to 23:59"),
        (DAYS, "13pm", "00:00 to 23:59"),
        (DAYS, "3 hours ago 9am", "only with whole days"),
        (DAYS, "day 1 16:19", "began on Day 1, 16:20"),
        (DAYS, "day 400000", "1,000 years"),
        (DAYS, " ", "Say when"),
        (DAYS, "9" * 10_000, "too long"),
    ],
)
def test_a_moment_that_cannot_be_meant_is_refused_with_the_reason(dates, typed, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        dates.read(typed, NOW)


@pytest.mark.parametrize("past", [False, True])
@pytest.mark.parametrize("dates", CALENDARS)
def test_the_examples_in_a_refusal_can_be_typed(dates, past):
    examples = re.findall("“(.+?)”", dates.hint(NOW, past=past))
    assert [dates.read(typed, NOW, past=past) <= NOW for typed in examples] == [past] * 3


WORDS = "day 0 1 31 9999999 ٣ ² 9am 16:20 noon in ago last on the of mon feb ice stray 1e9 h - ."


@examples(500)
@given(
    st.sampled_from(CALENDARS),
    st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=5).map(" ".join),
    st.booleans(),
)
def test_any_text_gives_a_moment_in_the_campaign_or_says_what_to_type(dates, typed, past):
    try:
        outcome = dates.read(typed, NOW, past=past)
    except ValueError as refusal:
        outcome = str(refusal)
    assert "Type " in outcome if isinstance(outcome, str) else 0 <= outcome <= LAST_SECOND


@pytest.mark.parametrize("typed", ["tomorrow at 9", "9 o'clock"])
def test_an_hour_that_could_be_morning_or_evening_is_asked_about(typed):
    with pytest.raises(ValueError, match="Say “9am” or “9pm”"):
        DAYS.read(typed, 0)


@pytest.mark.parametrize("typed", ["1.50", "at 13 Frostmoon"])
def test_another_number_is_not_taken_for_an_hour(typed):
    with pytest.raises(ValueError, match="not a date or time"):
        MOONS.read(typed, 0)
