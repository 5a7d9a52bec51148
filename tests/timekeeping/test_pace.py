import json
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import msgspec
import pytest

from campaigns.timekeeping.pace import RealTime, Scheduled, dump_pace, load_pace
from rules.quantities.durations import DAY, HOUR

BERLIN = "Europe/Berlin"
PLAIN = RealTime(2 * HOUR)
NIGHTS_OFF = RealTime(2 * HOUR, BERLIN, (time(23), time(7)))
EVENINGS = Scheduled(frozenset(range(5)), time(20), BERLIN, 8 * HOUR)
SMALL_HOURS = Scheduled(frozenset(range(7)), time(2, 30), BERLIN, HOUR)


def berlin(*parts, fold=0):
    return datetime(*parts, tzinfo=ZoneInfo(BERLIN), fold=fold)


@pytest.mark.parametrize(("month", "day"), [(3, 28), (10, 31)])
def test_a_daily_half_past_two_fires_once_on_a_daylight_saving_night(month, day):
    midnight = berlin(2027, month, day).astimezone(UTC)
    minutes = [midnight + timedelta(minutes=n) for n in range(6 * 60)]
    gains = [SMALL_HOURS.gained(midnight, minute) for minute in minutes]
    assert gains == sorted(gains)
    assert set(gains) == {0, HOUR}


def test_a_schedule_started_in_the_repeated_hour_waits_for_the_next_night():
    start = berlin(2027, 10, 31, 2, 10, fold=1)
    assert SMALL_HOURS.stretch(start).ends == berlin(2027, 11, 1, 2, 30)


def test_each_missed_step_counts_once():
    assert EVENINGS.gained(berlin(2027, 1, 4, 20), berlin(2028, 1, 3, 20)) == 52 * 5 * 8 * HOUR


def test_the_repeated_hour_passes_twice_on_a_running_clock():
    first, second = (berlin(2027, 10, 31, 2, 30, fold=fold) for fold in (0, 1))
    assert PLAIN.gained(first, second) == 2 * HOUR


def test_a_year_of_quiet_nights_leaves_sixteen_hours_a_day():
    assert NIGHTS_OFF.gained(berlin(2027, 1, 1), berlin(2028, 1, 1)) == 365 * 16 * 2 * HOUR


def test_a_goal_met_as_the_quiet_begins_is_not_put_off_until_morning():
    since, horizon = berlin(2027, 1, 4, 22), berlin(2027, 2, 1)
    assert NIGHTS_OFF.reaches(since, 2 * HOUR, horizon=horizon) == berlin(2027, 1, 4, 23)


def test_a_week_whose_only_running_hour_is_skipped_in_spring_stays_quiet():
    pace = RealTime(HOUR, BERLIN, (time(3), time(2)), frozenset(range(6)))
    assert pace.stretch(berlin(2027, 3, 21, 3)) == (0, berlin(2027, 4, 4, 2))


def test_a_plain_pace_never_changes():
    assert PLAIN.stretch(berlin(2027, 1, 1)) == (2 * HOUR, None)


@pytest.mark.parametrize("pace", [PLAIN, NIGHTS_OFF, EVENINGS])
class TestEveryPace:
    now, later = berlin(2027, 1, 4, 3), berlin(2027, 3, 4)

    def test_nothing_is_gained_backwards(self, pace):
        assert pace.gained(self.later, self.now) == 0

    def test_no_time_at_all_is_reached_at_once(self, pace):
        assert pace.reaches(self.now, 0, horizon=self.later) == self.now

    def test_a_far_goal_is_beyond_the_horizon(self, pace):
        assert pace.reaches(self.now, 10**9 * DAY, horizon=self.later) is None

    def test_it_survives_storage_as_json(self, pace):
        assert load_pace(json.loads(json.dumps(dump_pace(pace)))) == pace


@pytest.mark.parametrize(
    ("pace", "change"),
    [(PLAIN, {"rate": 0}), (PLAIN, {"quiet_days": [*range(7)]}), (EVENINGS, {"weekdays": []})],
)
def test_a_pace_that_never_runs_does_not_load(pace, change):
    with pytest.raises(msgspec.ValidationError):
        load_pace(dump_pace(pace) | change)


@pytest.mark.parametrize(
    ("pace", "words"),
    [
        (RealTime(HOUR), "1 game hour per real hour"),
        (NIGHTS_OFF, "2 game hours per real hour, quiet 23:00 to 07:00"),
        (
            RealTime(5400, quiet_days=frozenset({5, 6})),
            "90 game minutes per real hour, quiet on weekends",
        ),
        (EVENINGS, "weekdays at 20:00 in Berlin, advance 8 h"),
        (
            Scheduled(frozenset({0, 2, 6}), time(9), "America/New_York", DAY),
            "Mondays, Wednesdays and Sundays at 09:00 in New York, advance 1 d",
        ),
    ],
)
def test_a_pace_is_described_in_plain_words(pace, words):
    assert pace.describe() == words
