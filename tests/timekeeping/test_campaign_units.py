"""Rounds, weeks, months, years and dawn are a campaign's own, at every door."""

import re
from datetime import date, time

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.catalog.outlook import outlooks
from campaigns.forms.actions import groups_of
from campaigns.forms.clock.pace import ScheduleForm
from campaigns.forms.corrections import WhenForm
from campaigns.forms.plans import TermsForm
from campaigns.models import Action, Campaign, Disease
from campaigns.models.keys import new_key
from campaigns.services.clock import controls
from campaigns.services.errors import Refusal
from campaigns.services.history.verifying import verify
from campaigns.timekeeping.calendars import Calendar, dump_spec
from campaigns.timekeeping.calendars.presets import RIVER_RECKONING, TWELVE_MOONS
from campaigns.timekeeping.calendars.spec import DayCount, Gregorian
from rules.quantities.dice_text import read_delay
from rules.quantities.durations import DAY, HOUR, Units
from rules.rulesets import RULESETS
from tests.support.pages import form_with
from tests.support.table import act, now


def calendar(spec):
    return Calendar(spec, time(8), dawn=time(5, 30), round_length=6)


def renamed(spec, **changes):
    return type(spec).model_validate(dump_spec(spec) | changes)


DAYS, MOONS, RIVER = map(calendar, (DayCount(), TWELVE_MOONS, RIVER_RECKONING))
OURS = calendar(Gregorian(start_date=date(2024, 1, 31)))
NUMBERED = renamed(RIVER_RECKONING, weekdays=["1 Day", "2 Day", "3 Day"], start_weekday="2 Day")


@pytest.fixture
def river(gm):
    """A campaign with weeks of 6 days, months of 60, and rounds of 10 seconds."""
    Campaign.objects.update(calendar=dump_spec(RIVER_RECKONING), round_length=10)
    gm.campaign.refresh_from_db()
    return gm.campaign


@pytest.mark.parametrize(
    ("dates", "days"),
    [(DAYS, (7, 30, 365)), (OURS, (7, 30, 365)), (MOONS, (7, 30, 365)), (RIVER, (6, 60, 363))],
)
def test_a_calendar_gives_the_units_their_lengths(dates, days):
    assert dates.units == Units(*(each * DAY for each in days), round=6)


@pytest.mark.parametrize(
    ("dates", "typed", "shown"),
    [
        (DAYS, "3 rounds", "Day 1, 08:00:18"),
        (DAYS, "1 month", "Day 31, 08:00"),
        (DAYS, "1½ hours", "Day 1, 09:30"),
        (DAYS, "1/2 day", "Day 1, 20:00"),
        (DAYS, "two days from now", "Day 3, 08:00"),
        *[(DAYS, typed, "Day 2, 05:30") for typed in ("dawn", "until Dawn", "tomorrow at sunrise")],
        (DAYS, "till noon", "Day 1, 12:00"),
        (DAYS, "in 3 days at dawn", "Day 4, 05:30"),
        (RIVER, "three weeks", "Oar 19 Melt 318"),
        (RIVER, "next week", "Oar 7 Melt 318"),
        (RIVER, "3 months", "1 Shoal 318"),
        (MOONS, "2 months 9am", "1 Wolfmoon 1205, 09:00"),
        (OURS, "1 month", "29 February 2024"),
        (OURS, "1 year", "31 January 2025"),
        (OURS, "1 year, 1 month and 1 day", "1 March 2025"),
    ],
)
def test_a_moment_is_counted_on_the_campaigns_calendar(dates, typed, shown):
    assert shown in dates.show(dates.read(typed, 0))


def test_a_month_ago_is_the_same_day_of_the_month_before():
    march = OURS.read("15 March", 0)
    assert OURS.short_date(OURS.read("a month ago", march, past=True)) == "15 February"


def test_a_year_after_a_leap_festival_is_the_day_before_it_would_fall():
    leap = MOONS.read("Stray Day", 0)
    assert MOONS.date(MOONS.read("1 year", leap)) == "Bonfire Day 1209"


def test_dawn_is_a_time_of_day_though_a_month_begins_so():
    months = [{"name": "Melt", "days": 30}, {"name": "Dawnmoon", "days": 30}]
    dates = calendar(renamed(RIVER_RECKONING, months=months, leap_rules=[]))
    assert dates.read("dawn", 0) == 21.5 * HOUR
    assert dates.read("1 dawn", 0) == 30 * DAY


def test_a_weekday_called_1_day_is_asked_about_except_where_a_duration_is_expected():
    dates = calendar(NUMBERED)
    with pytest.raises(ValueError, match="Say “in 1 day”, or “on 3 Melt”"):
        dates.read("1 day", 0)
    assert dates.read("in 1 day", 0) == dates.after("1 day", 0) == DAY
    assert dates.read("on 1 Day", 0) == 2 * DAY


@pytest.mark.parametrize("typed", ["2 February", "Friday", "9pm", "1 Feb 10:00", "tomorrow"])
def test_a_date_just_ahead_is_still_to_come_and_not_before_the_beginning(typed):
    (error,) = WhenForm(typed, OURS, HOUR).errors["when"]
    assert "still to come" in error


@pytest.mark.parametrize("typed", ["30 January", "7am", "2 hours ago", "1 day"])
def test_a_date_just_before_the_beginning_is_said_to_be(typed):
    (error,) = WhenForm(typed, OURS, HOUR).errors["when"]
    assert "campaign began on" in error


@pytest.mark.parametrize(
    ("typed", "reason"), [("2 February 24", "Type a year in full"), ("dusk", "no set hour")]
)
def test_an_unclear_moment_is_asked_about(typed, reason):
    with pytest.raises(ValueError, match=reason):
        OURS.read(typed, 0)


@pytest.mark.parametrize("typed", ["11 years", "Day 4000", "at once"])
def test_the_preview_of_a_skip_refuses_what_the_skip_would(gm, client_for, typed):
    with pytest.raises(Refusal) as refused:
        controls.skip(gm, controls.as_typed(typed))
    preview = client_for(gm).get(reverse("skip_preview", args=[gm.campaign_id]), {"span": typed})
    assert strip_tags(preview.text).strip() == str(refused.value)


@pytest.mark.parametrize(
    ("typed", "seconds"), [("1 week", 6 * DAY), ("3 rounds", 30), ("dawn", 22 * HOUR)]
)
def test_a_typed_skip_moves_by_the_campaigns_units(gm, river, typed, seconds):
    controls.skip(gm, controls.as_typed(typed))
    assert now(gm) == seconds


def test_a_schedule_advances_by_the_campaigns_week(river):
    typed = {"weekdays": [0], "at": "20:00", "zone": "UTC", "step": "1 week"}
    form = ScheduleForm({f"schedule-{name}": v for name, v in typed.items()}, units=river.units)
    assert form.is_valid()
    assert form.pace.step == 6 * DAY


def test_a_library_entry_takes_the_units_of_the_campaign_that_uses_it(river):
    entry = Disease.objects.create(
        name="Marsh ague", strength=3, delay="1d4 rds", buildup="2 rnd", healing="1 mo"
    )
    step = river.read_step({"do": "disease", "who": "ada", **entry.step_fields()})
    assert (step.buildup, step.healing, read_delay(step.delay).highest) == (20, 60 * DAY, 40)


def test_a_form_stores_plain_time_that_a_later_calendar_does_not_move(gm, ada, river, client_for):
    typed = {"healing": "1 week", "progression": "never", "buildup": "at once", "delay": "3 rounds"}
    address = reverse("action", args=[river.pk, "condition"])
    client_for(gm).post(address, {"key": new_key(), "who": ada, "name": "Hex", "pain": 2, **typed})
    (step,) = Action.objects.get(name="Hex").steps
    assert [step[name] for name in typed] == [6 * DAY, None, None, "30 s"]
    controls.skip(gm, controls.by(20 * DAY))
    Campaign.objects.update(calendar={}, round_length=20)
    assert verify(river.pk) == []


def test_amending_an_old_action_leaves_its_week_at_seven_days(gm, ada, river, client_for):
    key = act(gm, "condition", who=ada, name="Hex", pain=2, delay="7d")
    old = {"do": "condition", "who": ada, "pain": 2, "delay": "1 week"}
    Action.objects.filter(key=key).update(steps=[old])
    client, address = client_for(gm), reverse("amend", args=[river.pk, key])
    preview = client.post(address, form_with(client.get(address), "pain") | {"pain": 3})
    stamp = re.search('name="reviewed" value="([^"]+)"', preview.text)[1]
    client.post(address, form_with(preview, "pain") | {"reviewed": stamp})
    (amended,) = Action.objects.get(key=key).steps
    assert (amended["pain"], amended["delay"]) == (3, "7 d")


def test_an_entrys_chart_counts_in_its_campaigns_week(river):
    by_weeks, by_days = (
        outlooks(Disease(campaign=river, name="Ague", strength=4, healing=healing))
        for healing in ("1 week", "6 days")
    )
    assert by_weeks == by_days


def test_a_step_typed_in_a_campaign_keeps_no_score_of_another_ruleset(river):
    step = river.read_step({"do": "set", "who": "ada", "health": 4, "max_dp": 9})
    assert step.stored() == {"do": "set", "who": "ada", "health": 4}


def test_a_placeholder_that_says_what_a_blank_time_means_can_be_typed():
    actions = (form for name in RULESETS for group in groups_of(name).values() for form in group)
    widgets = [
        field.widget
        for form in (TermsForm, *actions)
        for field in form.base_fields.values()
        if field.widget.attrs.get("placeholder", "").startswith(("until ", "no end"))
    ]
    assert widgets
    for widget in widgets:
        typed = {"a": widget.attrs["placeholder"].upper(), "b": "never", "c": "3"}
        assert [widget.value_from_datadict(typed, {}, name) for name in typed] == ["", "", "3"]
