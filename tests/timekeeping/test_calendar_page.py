from datetime import date

import pytest
from django.urls import reverse
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from campaigns.forms.campaign.calendar import CalendarForm
from campaigns.models import Campaign
from campaigns.services.campaign.calendars import set_calendar
from campaigns.services.errors import NotAllowed
from campaigns.timekeeping.calendars.presets import PRESETS, TWELVE_MOONS
from campaigns.timekeeping.calendars.spec import DayCount, Gregorian
from tests.support.properties import examples

PIECES = ["Thawmoon", "Yule", ", ", " every ", " from ", "festival", "\n", "0", "4", "٣", "9" * 9]


def filled_in(spec=TWELVE_MOONS, **changes):
    shown = {bound.name: bound.value() for bound in CalendarForm(shown=spec)}
    return {name: value for name, value in shown.items() if value is not None} | changes


@pytest.fixture
def post(gm, client_for):
    client = client_for(gm)
    return lambda name, **changes: client.post(
        reverse(name, args=[gm.campaign_id]), filled_in(**changes)
    )


@pytest.mark.parametrize(
    "spec", [DayCount(first_day=0), Gregorian(start_date=date(793, 6, 8)), *PRESETS.values()]
)
def test_a_calendar_comes_back_from_its_form_unchanged(spec):
    form = CalendarForm(filled_in(spec))
    assert form.is_valid()
    assert form.spec == spec


@pytest.mark.parametrize(
    ("changes", "start"),
    [
        ({"kind": "days", "months": "nonsense"}, {"first_day": 1}),
        ({"start_month": "DARKMOON", "first_day": "x"}, {"start_month": "Darkmoon"}),
        ({"weekdays": ""}, {"start_weekday": None}),
    ],
)
def test_unused_fields_and_the_case_of_a_name_do_not_stand_in_the_way(changes, start):
    form = CalendarForm(filled_in(**changes))
    assert form.is_valid()
    assert form.spec.model_dump(include=set(start)) == start


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("kind", "lunar", "valid choice"),
        ("months", "Frostmoon", "Write it like “Frostmoon, 30”"),
        ("months", "Frostmoon 30\nfrostmoon 30", "used twice"),
        ("months", "Frostmoon 1000", "999 days at most"),
        ("months", "A 999\nB 999\nC 3", "2,000 days at most"),
        ("months", "Frostmoon 30 festival", "one whole week"),
        ("months", "Frostmoon 30\nStray Day 0\nNever 0", "Never has no days"),
        ("months", "Moon, 30\nMoon 2, 30", "Spell out the number"),
        ("months", "12, 30", "Add a word"),
        ("months", "A 1\n" * 61, "60 lines"),
        ("weekdays", "Friday\nfriday", "used twice"),
        ("weekdays", "Fri\aday", "in letters"),
        ("era", "x" * 41, "40 characters"),
        ("leap_rules", "sometimes", "Write it like"),
        ("leap_rules", "Smarch every 4", "“Smarch” is not one of the months"),
        ("leap_rules", "Stray Day every 0", "every 2 to 1,000 years"),
        ("leap_rules", "Stray Day every 4 except every 0", "rarer"),
        ("leap_rules", "Stray Day every 4 but every 400", "rarer"),
        ("leap_rules", "Stray Day every 4 except every 10", "multiple of 4"),
        ("leap_rules", "Stray Day every 4\nstray day every 5", "Keep one"),
        ("start_month", "Smarch", "not one of the months"),
        ("start_day", "31", "Frostmoon 1204 has no day 31"),
        ("start_weekday", "Funday", "not one of the weekdays"),
    ],
)
def test_a_calendar_that_cannot_work_is_refused_beside_its_field(field, typed, message):
    form = CalendarForm(filled_in(**{field: typed}))
    assert list(form.errors) == [field]
    assert message in form.errors[field][0]


def test_saving_renames_the_days_and_changes_nothing_else(post, campaign):
    before = Campaign.objects.values().get()
    assert post("calendar").status_code == 302
    after = Campaign.objects.values().get()
    assert {name for name in before if before[name] != after[name]} == {"calendar", "revision"}
    assert Campaign.objects.get().dates.show(0) == "Friday 1 Frostmoon 1204, 08:00"


def test_a_refused_calendar_keeps_what_was_typed_and_saves_nothing(post):
    assert "\nBrumaire</textarea>" in post("calendar", months="Brumaire").text
    assert Campaign.objects.get().calendar == {}


def test_an_archived_campaign_keeps_its_calendar(post):
    Campaign.objects.update(archived_at=timezone.now())
    assert "This campaign is archived" in post("calendar").text
    assert Campaign.objects.get().calendar == {}


def test_a_player_cannot_set_the_calendar(player):
    with pytest.raises(NotAllowed):
        set_calendar(player, TWELVE_MOONS)


def test_the_preview_shows_names_as_text_and_saves_nothing(post):
    page = post("calendar_preview", era="<i>AR").text
    assert "Friday 1 Frostmoon 1204 &lt;i&gt;AR, 08:00" in page
    assert "<i>" not in page
    assert Campaign.objects.get().calendar == {}


@examples(150)
@given(
    st.sampled_from(["months", "weekdays", "leap_rules"]),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join),
)
def test_any_list_makes_a_calendar_or_says_what_is_wrong(name, typed):
    good = filled_in()
    form = CalendarForm(good | {name: f"{good[name]}\n{typed}"})
    assert form.errors or form.spec.months
