import json
import re
from datetime import date, time, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Campaign
from campaigns.services.clock.controls import by, skip
from campaigns.timekeeping.calendars import Calendar
from campaigns.timekeeping.calendars.files import CalendarFileError, read_calendar_file
from campaigns.timekeeping.calendars.gregorian import gregorian_from
from campaigns.timekeeping.week import WEEKDAYS
from rules.quantities.durations import DAY
from tests.support.calendar_files import fantasy, month, simple, span
from tests.support.properties import examples

OUR_MONTHS = gregorian_from(date(2000, 1, 1)).months


def dates_of(content, *days, today=0, name=""):
    spec = read_calendar_file(json.dumps(content).encode(), today, name).spec
    return [Calendar(spec, time(8)).date(day * DAY) for day in days or [today]]


@examples(40)
@given(st.dates(date(1500, 1, 1), date(2500, 1, 1)), st.integers(0, 5000))
def test_our_own_calendar_from_either_program_agrees_with_pythons(present, today):
    from_simple = simple(
        months=[month(m.name, m.days, max(m.days, 29)) for m in OUR_MONTHS],
        weekdays=[{"name": name} for name in WEEKDAYS],
        leapYear={"rule": "gregorian"},
        year={"yearZero": 1970, "firstWeekday": 3},
        currentDate={"year": present.year, "month": present.month - 1, "day": present.day - 1},
    )
    from_fantasy = fantasy(
        now=(present.year, present.month - 1, present.day),
        timespans=[span(m.name, m.days) for m in OUR_MONTHS],
        global_week=WEEKDAYS,
        leap_days=[{"timespan": 1, "interval": "400,!100,4"}],
    )
    days = [0, today, today + 999]
    meant = [f"{(d := present + timedelta(day - today)):%A} {d.day} {d:%B %Y}" for day in days]
    assert dates_of(from_simple, *days, today=today) == meant
    assert dates_of(from_fantasy, *days, today=today) == meant


def test_festivals_take_no_weekday_and_stale_leap_days_count_for_nothing():
    content = simple(leapYear={"rule": "none"})
    assert dates_of(content, 0, 9, 10) == ["1 Sow 4 (3rd)", "10 Sow 4 (3rd)", "1 Reap 4 (1st)"]
    assert dates_of(simple(), 9, 10, 11) == ["10 Sow 4 (3rd)", "Fair 4", "1 Reap 4 (1st)"]


def test_version_1_names_the_month_by_its_number_and_counts_days_from_1():
    new = simple()["calendar"]
    old = {
        "monthSettings": [
            each | {"numericRepresentation": number}
            for each, number in zip(new["months"], (1, -1, 2), strict=True)
        ],
        "weekdaySettings": new["weekdays"],
        "leapYearSettings": new["leapYear"],
        "currentDate": {"year": 4, "month": 2, "day": 1},
    }
    assert dates_of(old) == ["1 Reap 4 (1st)"]


def test_of_several_calendars_the_first_or_the_named_is_read_and_the_rest_are_listed():
    calendars = [simple(name=era, year={"postfix": era})["calendar"] for era in ("AK", "BK")]
    export = {"exportVersion": 2, "calendars": calendars}
    assert dates_of(export) + dates_of(export, name="bk") == [
        "1 Sow 4 AK (3rd)",
        "1 Sow 4 BK (3rd)",
    ]
    assert "the calendar “BK”" in read_calendar_file(json.dumps(export).encode(), 0).left_out
    with pytest.raises(CalendarFileError, match="It has “AK”, “BK”"):
        dates_of(export, name="CK")


def test_names_of_years_keep_their_turn_however_old_the_campaign():
    names = [f"Sign {number}" for number in range(77)]
    year = {"yearNames": names, "yearNamingRule": "repeat", "yearNamesStart": -70}
    assert dates_of(simple(year=year), today=50) == ["1 Sow 4 (Sign 74) (3rd)"]


def test_weeks_can_begin_again_with_each_month():
    fixed = [month(name, 10, startingWeekday=2) for name in ("Sow", "Reap")]
    assert dates_of(simple(months=fixed), 0, 10) == ["1 Sow 4 (2nd)", "1 Reap 4 (2nd)"]
    assert dates_of(fantasy(overflow=False), 9, 10) == ["10 Sow 4 (1st)", "1 Reap 4 (1st)"]


def test_an_intercalary_leap_day_becomes_a_festival_after_its_month():
    leap = {"name": "Fair", "timespan": 0, "intercalary": True, "day": 10, "interval": 4.0}
    content = fantasy(now=(5, 0, 11), leap_days=[leap | {"offset": 1}])
    assert dates_of(content, 0, 1, 21) == ["Fair 5", "1 Reap 5 (1st)", "1 Reap 6 (3rd)"]


def leap_day(**keys):
    return fantasy(leap_days=[{"name": "Odd", "timespan": 0, "interval": "4"} | keys])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (simple(time={"hoursInDay": 25}), "25-hour day"),
        (simple(time={"secondsInMinute": 100}), "minute of 100 seconds"),
        (simple(months=[month("Sow", 10), month("Extra", 0, 30)]), "leap month “Extra”"),
        (simple(months=[month("Sow", 10, 9)]), "“Sow” going from 10 days to 9"),
        (simple(months=[month("Sow", 10, numericRepresentationOffset=1)]), "offset of “Sow”"),
        (
            simple(months=[month("Sow", 9, startingWeekday=1), month("Reap", 9)]),
            "weekday for “Sow”",
        ),
        (simple(currentDate={"year": -4, "month": 0, "day": 0}), "the year -4"),
        (simple(currentDate={"year": 4, "month": 0, "day": 10}), "Sow 4 has no day 11"),
        (simple(currentDate={"year": 4, "month": 7, "day": 0}), "a month that it lacks"),
        (simple(months=[{"name": "Sow"}]), "“months.0.numberOfDays”"),
        ({"exportVersion": 2, "calendars": []}, "holds no calendar"),
        (fantasy(static={"clock": {"hours": 30}}), "30-hour day"),
        (fantasy(static={"eras": [{"name": "Ash", "settings": {"restart": True}}]}), "era “Ash”"),
        (fantasy(timespans=[span("Sow", 10, interval=3)]), "leap month “Sow”"),
        (fantasy(timespans=[span("Sow", 10, week=["Odd"])]), "week of its own for “Sow”"),
        (fantasy(now=(4, 0, 11)), "day 11 of month 1"),
        (leap_day(interval="7,4"), "leap rule “7,4” of “Odd”"),
        (leap_day(interval="!+100,4", offset=1), "leap rule"),
        (leap_day(adds_week_day=True), "adds a weekday"),
        (leap_day(intercalary=True, day=5), "in the middle of “Sow”"),
        ([], "not a calendar"),
    ],
)
def test_what_would_change_a_date_is_refused_by_name(content, cause):
    with pytest.raises(CalendarFileError, match=re.escape(cause)):
        dates_of(content)


def test_a_campaign_cannot_have_begun_before_the_year_0():
    with pytest.raises(CalendarFileError, match="500 days old"):
        dates_of(simple(), today=500)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "calendar.json"
    path.write_text(json.dumps(simple(moons=[{"name": "Lamp"}])), encoding="utf-8-sig")
    return path


def test_the_page_previews_what_the_command_saves(gm, client_for, file, capsys):
    skip(gm, by(3 * DAY))
    upload = {"file": SimpleUploadedFile(file.name, file.read_bytes())}
    page = client_for(gm).post(reverse("calendar_import", args=[gm.campaign_id]), upload).text
    call_command("import_calendar", file, campaign=gm.campaign_id, dry_run=True)
    assert Campaign.objects.get().calendar == {}

    call_command("import_calendar", file, campaign=gm.campaign_id)
    for told in (page, capsys.readouterr().out):
        assert "1 Sow 4 (3rd), 08:00" in told
        assert "Left out: moons." in told
    assert Campaign.objects.get().dates.show(3 * DAY) == "1 Sow 4 (3rd), 08:00"


def test_the_command_leaves_an_archived_campaign_alone(gm, file):
    Campaign.objects.update(archived_at=timezone.now())
    with pytest.raises(CommandError, match="archived"):
        call_command("import_calendar", file, campaign=gm.campaign_id)
    assert Campaign.objects.get().calendar == {}
