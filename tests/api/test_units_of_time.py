"""The API counts time in the campaign's own units, as its pages do."""

import pytest

from campaigns.models import Action, Campaign
from campaigns.timekeeping.calendars import dump_spec
from campaigns.timekeeping.calendars.presets import RIVER_RECKONING
from rules.quantities.durations import DAY, HOUR
from tests.support.table import now


@pytest.fixture(autouse=True)
def _weeks_of_six_days(gm):
    Campaign.objects.update(calendar=dump_spec(RIVER_RECKONING), round_length=10)


@pytest.mark.parametrize(("by", "seconds"), [("a week", 6 * DAY), ("dawn", 22 * HOUR), (90, 90)])
def test_the_clock_advances_by_them(gm, bot, by, seconds):
    assert bot.post("/clock/advance", {"by": by}).status_code == 200
    assert now(gm) == seconds


def test_a_plan_and_its_steps_are_stored_in_plain_time(bot, ada):
    inner = {"do": "condition", "who": ada, "pain": 1, "delay": "1d4 weeks"}
    key = bot.act("plan", steps=[inner], **{"in": "3 rounds"})
    (plan,) = Action.objects.get(key=key).steps
    assert (plan["in"], plan["steps"][0]["delay"]) == (30, "1d4*6 days")


NOTE = {"steps": [{"do": "note"}], "note": "The bell rings."}


@pytest.mark.parametrize(
    ("typed", "at", "due"),
    [
        ("dawn", None, 46 * HOUR),
        ("tomorrow 9am", None, 49 * HOUR),
        ("in 2 weeks", 60, 12 * DAY + 60),
    ],
)
def test_a_plan_takes_any_moment_that_a_form_does(bot, ada, typed, at, due):
    bot.post("/clock/advance", {"by": "1d"})
    bot.act("plan", **NOTE, **{"in": typed, "at": at})
    assert [item["at"] for item in bot.get("/agenda").json()["items"]] == [due]


@pytest.mark.parametrize("typed", ["now", "1 hour ago", "dusk", "1d4 days", ""])
def test_a_plan_for_no_moment_to_come_is_refused(bot, typed):
    bot.post("/clock/advance", {"by": "1d"})
    answer = bot.post("/actions", {"do": "plan", "in": typed, **NOTE})
    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, "in")
