from datetime import time

import pytest

from campaigns.forms.campaign.calendar import CalendarForm
from campaigns.timekeeping.calendars import Calendar
from rules.quantities.durations import DAY


def calendar_of(**fields):
    start = {"start_year": "1", "start_month": "sun", "start_day": "1"}
    form = CalendarForm({"kind": "custom", "months": "Sun, 12\nRain, 11"} | start | fields)
    assert not form.errors
    return Calendar(form.spec, time(8))


@pytest.mark.parametrize(
    "fields",
    [
        {"weekdays": "1st\n2nd\n3rd\n10th"},
        {"weekdays": "1 Day\n2 Day"},
        {"weekdays": "1\n2\n3"},
        {"weekdays": "Rain\nSun\nRainday"},
        {"months": "Sun, 9\nMonth 1, 12\nMonth 12, 3\n3rd Month, 4", "era": "3E"},
        {"year_names": "\n".join(f"Reign {number}" for number in range(77))},
    ],
)
def test_every_date_shown_can_be_typed_back(fields):
    dates = calendar_of(**fields)
    moments = range(0, 300 * DAY, DAY)
    assert [dates.read(dates.show(moment), 0) for moment in moments] == list(moments)


def test_a_numbered_weekday_does_not_take_the_place_of_the_day():
    dates = calendar_of(weekdays="1st\n2nd\n3rd")
    assert dates.date(dates.read("3rd Rain", 0)) == "3 Rain 1 (3rd)"
    assert dates.date(dates.read("5th Rain", 0)) == "5 Rain 1 (2nd)"
    assert dates.date(dates.read("next 2nd", 0)) == "2 Sun 1 (2nd)"


def test_a_name_alone_that_a_month_and_a_weekday_share_is_asked_about():
    dates = calendar_of(weekdays="Wind\nSUN", start_weekday="sun")
    assert dates.date(0) == "SUN 1 Sun 1"
    with pytest.raises(ValueError, match="the month Sun or the weekday SUN"):
        dates.read("sun", 0)
