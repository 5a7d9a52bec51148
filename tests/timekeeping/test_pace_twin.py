"""Paces against a slow twin that looks at the local clock every quarter of an hour."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from campaigns.timekeeping.pace import RealTime, Scheduled
from tests.support.properties import examples

QUARTER = timedelta(minutes=15)
INSTANT = timedelta(microseconds=1)
CLOCK_CHANGES = [
    ("Europe/Berlin", datetime(2027, 3, 28, 1, tzinfo=UTC)),
    ("Europe/Berlin", datetime(2027, 10, 31, 1, tzinfo=UTC)),
    ("America/Nuuk", datetime(2025, 3, 30, 1, tzinfo=UTC)),  # 23:00 becomes midnight
    ("America/Santiago", datetime(2025, 4, 6, 3, tzinfo=UTC)),  # midnight becomes 23:00
    ("Australia/Lord_Howe", datetime(2025, 10, 4, 15, 30, tzinfo=UTC)),  # by half an hour
    ("Asia/Kathmandu", datetime(2026, 10, 22, tzinfo=UTC)),  # no change, but an odd offset
]

times = st.builds(time, st.sampled_from([0, 1, 2, 3, 7, 23]), st.sampled_from([0, 15, 30]))
weekdays = st.integers(0, 6)
quarters = st.integers(-8, 8) | st.integers(-900, 900)


@st.composite
def runs(draw, kind):
    """A pace, and two moments in order near a change of its zone's clocks."""
    zone, change = draw(st.sampled_from(CLOCK_CHANGES))
    amount = draw(st.integers(1, 100_000))
    if kind is RealTime:
        hours = draw(st.none() | st.tuples(times, times).filter(lambda ends: ends[0] != ends[1]))
        pace = RealTime(amount, zone, hours, draw(st.frozensets(weekdays, max_size=6)))
    else:
        pace = Scheduled(draw(st.frozensets(weekdays, min_size=1)), draw(times), zone, amount)
    return pace, *sorted(change + draw(quarters) * QUARTER for _ in range(2))


def walk(since, until):
    return [since + n * QUARTER for n in range((until - since) // QUARTER)]


def local(pace, moment):
    return moment.astimezone(ZoneInfo(pace.zone)).replace(tzinfo=None)


def is_running(pace, moment):
    clock = local(pace, moment)
    start, end = pace.quiet_hours or (time(0), time(0))
    at = clock.time()
    quiet = start <= at < end if start <= end else at >= start or at < end
    return not quiet and clock.weekday() not in pace.quiet_days


def steps_between(pace, since, until):
    """Each day's step comes the first time that the clock shows its time, or a later one."""
    steps = {}
    for moment in walk(since - timedelta(days=2), until + QUARTER):
        clock = local(pace, moment)
        for day in (clock.date() - timedelta(days=1), clock.date()):
            if day.weekday() in pace.weekdays and clock >= datetime.combine(day, pace.at):
                steps.setdefault(day, moment)
    return [moment for moment in steps.values() if moment > since]


@examples(200)
@given(runs(RealTime))
def test_real_time_gains_what_its_running_quarters_add_up_to(run):
    pace, since, until = run
    running = sum(is_running(pace, moment) for moment in walk(since, until))
    assert pace.gained(since, until) == running * pace.rate // 4


@examples(200)
@given(runs(RealTime).filter(lambda run: run[0].quiet_hours or run[0].quiet_days))
def test_a_stretch_lasts_until_the_clock_stops_or_starts(run):
    pace, now, _ = run
    rate, ends = pace.stretch(now)
    assert {pace.rate * is_running(pace, moment) for moment in walk(now, ends)} == {rate}
    assert pace.rate * is_running(pace, ends) != rate


@examples(200)
@given(runs(Scheduled))
def test_a_schedule_gains_one_step_for_each_day_whose_time_has_come(run):
    pace, since, until = run
    assert pace.gained(since, until) == len(steps_between(pace, since, until)) * pace.step
    upcoming = steps_between(pace, since, since + timedelta(days=8))
    assert pace.stretch(since) == (0, upcoming[0])


@examples(200)
@given(runs(RealTime) | runs(Scheduled), st.integers(1, 200_000), st.integers(0, 10**9))
def test_reaches_is_the_first_microsecond_with_enough_gained(run, seconds, micros):
    pace, since, horizon = run
    since -= micros * INSTANT
    moment = pace.reaches(since, seconds, horizon=horizon)
    if pace.gained(since, horizon) < seconds:
        assert moment is None
    else:
        assert pace.gained(since, moment - INSTANT) < seconds <= pace.gained(since, moment)
