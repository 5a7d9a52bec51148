"""What is typed for a span or a date means one thing, or is asked about."""

from datetime import time
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection
from django.utils.datastructures import MultiValueDict

from campaigns import migrations
from campaigns.catalog.transfer import load_catalogs
from campaigns.forms.clock.controls import SkipForm
from campaigns.models import Campaign, Disease
from campaigns.models.catalog_text import validate_healing, validate_pace
from campaigns.models.keys import new_key
from campaigns.services.clock import controls
from campaigns.services.history.verifying import verify
from campaigns.timekeeping.calendars import Calendar
from campaigns.timekeeping.calendars.spec import Custom
from rules.common.routine import Routine
from rules.quantities.dice_text import read_delay
from rules.quantities.durations import DAY, HOUR, read_duration
from rules.steps import InvalidStep, read_step
from tests.support.table import act, campaign_state, now

DICE = ["1d4 hours", "1d4hours", "2d6 h", "d6 days", "1d4+1 hours", "1D4 Min"]
MONTHS = [
    {"name": "Thaw", "days": 30},
    {"name": "Second Seed", "days": 30},
    {"name": "Day of the Dead", "days": 1, "festival": True},
]


@pytest.fixture
def dates():
    return Calendar(
        Custom.model_validate(
            {"months": MONTHS, "start_year": 1, "start_month": "Thaw", "start_day": 1}
        ),
        time(8),
    )


def skip_form(dates, span):
    return SkipForm(MultiValueDict({"span": [span], "key": [new_key()]}), dates=dates, now=0)


@pytest.mark.parametrize("typed", DICE)
def test_dice_with_a_unit_are_rolled_as_a_delay_and_refused_everywhere_else(typed, dates):
    assert read_delay(typed).count
    for validate in (validate_pace, validate_healing):
        with pytest.raises(ValidationError, match="looks like dice"):
            validate(typed)
    with pytest.raises(InvalidStep, match="looks like dice"):
        read_step("totte", {"do": "condition", "who": "ada", "pain": 1, "healing": typed})
    for moment in (typed, f"in {typed}", f"{typed} ago"):
        with pytest.raises(ValueError, match="looks like dice"):
            dates.read(moment, 9 * DAY)


@pytest.mark.parametrize("typed", ["1d4h", "1d 4h", "1d 4 hours", "1 day and 4 hours"])
def test_days_and_hours_are_not_taken_for_dice(typed):
    assert read_duration(typed) == read_delay(typed).lowest == 28 * HOUR


@pytest.mark.parametrize(
    ("typed", "span", "date", "days"),
    [("12 Second", 12, "12 Second Seed", 41), ("1 day", DAY, "Day of the Dead", 60)],
)
def test_what_is_both_a_span_and_a_date_is_asked_about(dates, typed, span, date, days):
    (question,) = skip_form(dates, typed).errors["span"]
    assert f"Say “in {typed.lower()}”, or “on {date}”" in question
    assert (dates.read(f"in {typed}", 0), dates.read(f"on {date}", 0)) == (span, days * DAY)


@pytest.mark.parametrize(
    ("typed", "span"), [("45 second", 45), ("2 day", 2 * DAY), ("3 days", 3 * DAY)]
)
def test_a_span_that_can_be_no_date_is_a_span(dates, typed, span):
    assert dates.read(typed, 0) == span


@pytest.mark.parametrize("typed", ["12 seconds", "in 12 second", "12 Second Seed", "2 days 9am"])
def test_a_skip_ends_where_its_preview_does(gm, dates, typed):
    form = skip_form(dates, typed)
    assert form.is_valid()
    controls.skip(gm, form.goal)
    assert now(gm) == form.cleaned_data["span"]


def test_a_routine_keeps_its_times_of_day_when_the_starting_time_changes(gm, ada):
    day = [{"length": "8h", "exertion": "light"}, {"length": "16h", "exertion": "sleep"}]
    act(gm, "routine", blocks=day, starts=HOUR)
    begins = gm.campaign.dates.time(HOUR)
    controls.change_settings(gm, start_time=time(13, 30))
    moved = Campaign.objects.get(pk=gm.campaign_id).dates
    assert moved.time(Routine.of(campaign_state(gm).live[0]).starts) == begins
    assert verify(gm.campaign_id) == []


def test_a_pace_that_was_kept_looking_like_dice_goes_on_as_it_was_played(gm):
    kept = {"name": "Ague", "strength": 4, "healing": "1d4 hours", "buildup": "2d6h"}
    load_catalogs(gm.campaign, {"disease": [kept]})
    ague = Disease.objects.filter(campaign=gm.campaign)
    assert list(ague.values_list("healing", "buildup")) == [("1d 4 hours", "2d6h")]
    ague.update(healing="1d4 hours")
    migration = next(Path(migrations.__file__).parent.glob("*_paces_without_dice.py")).stem
    import_module(f"campaigns.migrations.{migration}").spell_out_days(
        apps, connection.schema_editor()
    )
    assert ague.get().step_fields()["healing"] == 28 * HOUR
