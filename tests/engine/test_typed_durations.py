"""Durations as people type them, and what a step keeps of them."""

import pytest

from rules.quantities.dice_text import read_delay
from rules.quantities.durations import DAY, HOUR, MINUTE, WEEK, Units, read_duration
from rules.quantities.fields import FROM_STORAGE
from rules.steps import InvalidStep, read_step

OWN = Units(week=8 * DAY, month=40 * DAY, year=400 * DAY, round=6)
CURSE = {"do": "condition", "who": "ada", "pain": 1}


def stored(context=OWN, **fields):
    return read_step("totte", CURSE | fields, context).stored()


@pytest.mark.parametrize(
    ("seconds", "texts"),
    [
        (0, ["0", "at once", "Instant.", "immediately", "0 rounds"]),
        (18, ["3 rounds", "3 rds", "3rnd", "three rounds", "3 rd.", "for 3 rounds"]),
        (10 * MINUTE, ["10 min.", "10 Mins", "ten minutes", "10-minute", "+10m", "10\xa0min"]),
        (15 * MINUTE, ["a quarter of an hour", "quarter hour", "1/4 h", "¼ hour"]),
        (30 * MINUTE, ["half an hour", "a half hour", "half-hour", ".5h", "½ hr"]),
        (45 * MINUTE, ["three quarters of an hour", "forty-five minutes", "forty five min"]),
        (90 * MINUTE, ["an hour and a half", "one and a half hours", "1½ hours", "1 1/2 h"]),
        (90 * MINUTE, ["1h30", "1 hr. 30 min.", "30 min 1 h", "1 hour, and 30 minutes", "PT1H30M"]),
        (DAY, ["a day", "every day", "one day", "two dozen hours", "P1D"]),
        (90 * MINUTE, ["1 hour 30", "about 90 minutes", "~1.5h", "90 minute(s)"]),
        (12 * HOUR, ["twice a day", "up to 12 hours", "for the next 12 hours", "12 more hours"]),
        (DAY, ["daily", "once a day", "once per day", "1/day", "another day", "a full day"]),
        (2 * DAY, ["every other day", "once every 2 days", "within two days"]),
        (8 * DAY, ["weekly", "1 / week", "once a week"]),
        (120 * DAY, ["one hundred and twenty days", "a hundred and 20 days"]),
        (54 * HOUR, ["2d6h", "2d 6h", "a couple of days and 6 hours", "2 days + 6 hours"]),
        (14 * DAY, ["a fortnight"]),
        (20 * DAY, ["2 tendays", "half a month"]),
        (24 * DAY, ["three weeks", "3 wks", "3w", "P3W"]),
        (40 * DAY, ["1 month", "1 mo", "a month", "1mth", "P1M"]),
        (440 * DAY, ["1 year 1 month", "1y1mo", "1 yr. and 5 weeks"]),
    ],
)
def test_a_duration_is_read_however_it_is_said(seconds, texts):
    assert {text: read_duration(text, OWN) for text in texts} == dict.fromkeys(texts, seconds)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1-3 days", "is a range"),
        ("2 turns", "turn is ambiguous"),
        ("1d4r", "looks like dice"),
        ("1d4w", "looks like dice"),
        ("2d6 months", "looks like dice"),
        ("d6h", "looks like dice"),
        ("–2 days", "negative"),
        ("1h 2h", "not a duration"),
        ("2 3 days", "not a duration"),
        ("1/0 days", "not a duration"),
        ("5 ms", "not a duration"),
        ("a few days", "not a duration"),
        ("92 years", "100 years at most"),
    ],
)
def test_an_unclear_duration_is_refused_with_the_reason(text, reason):
    with pytest.raises(ValueError, match=reason):
        read_duration(text, OWN)


def test_without_a_campaign_the_units_are_ours_and_a_round_is_refused():
    assert read_duration("1 year 1 month 1 week") == (365 + 30 + 7) * DAY
    with pytest.raises(ValueError, match="round has no set length"):
        read_duration("3 rounds")


def test_the_words_for_leaving_a_span_out_leave_it_out():
    step = stored(healing="Never", progression="never", buildup="at once", delay="at once")
    assert [step[name] for name in ("healing", "progression", "buildup")] == [None] * 3
    assert read_delay(step["delay"]).highest == 0


@pytest.mark.parametrize("fields", [{"healing": "at once"}, {"delay": "never"}])
def test_never_and_at_once_are_not_taken_for_each_other(fields):
    with pytest.raises(InvalidStep):
        stored(**fields)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("1 week", "8 d"),
        ("10 rounds", "1 min"),
        ("1d4 weeks", "1d4*8 days"),
        ("1d4+1 rds", "(1d4+1)*6 seconds"),
        ("2d6*10 min.", "2d6*10 min."),
        ("1d4hours", "1d4 hours"),
        ("36 hours", "36 hours"),
    ],
)
def test_a_delay_is_kept_in_units_that_no_setting_changes(typed, kept):
    assert stored(delay=typed)["delay"] == stored(FROM_STORAGE, delay=kept)["delay"] == kept
    assert read_delay(kept).odds() == read_delay(typed, OWN).odds()


def test_a_plans_steps_are_read_in_the_same_units():
    inner = CURSE | {"healing": "1 month", "delay": "2 rounds"}
    plan = {"do": "plan", "in": "3 rounds", "every": "1 week", "steps": [inner]}
    assert read_step("totte", plan, OWN).stored() == plan | {
        "in": 18,
        "every": 8 * DAY,
        "steps": [CURSE | {"healing": 40 * DAY, "delay": "12 s"}],
    }


def test_a_campaigns_units_lift_no_guard_of_the_table():
    with pytest.raises(InvalidStep, match="can repeat every"):
        read_step("totte", {"do": "plan", "in": 1, "every": "1 round", "stops": True}, OWN)


@pytest.mark.parametrize(
    ("text", "lowest", "highest", "dice"),
    [
        ("1 week", WEEK, WEEK, []),
        ("2d4+1 weeks", 3 * WEEK, 9 * WEEK, [("delay0", 4), ("delay1", 4)]),
        ("1d4 hours 30 min", 1710 * MINUTE, 1710 * MINUTE, []),
        ("1d4hours", 28 * HOUR, 28 * HOUR, []),
        ("0.01 min", 0, 0, []),
        ("1.6 s", 2, 2, []),
    ],
)
def test_a_delay_in_a_log_of_0_1_0_means_what_it_meant(text, lowest, highest, dice):
    delay = read_delay(stored(FROM_STORAGE, delay=text)["delay"])
    assert (delay.lowest, delay.highest) == (lowest, highest)
    assert [die[:2] for die in delay.dice("delay", good_high=True)] == dice
