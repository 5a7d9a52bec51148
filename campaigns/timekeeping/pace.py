"""How game time follows real time. Moments come in aware, and go out in UTC."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Any, NamedTuple
from zoneinfo import ZoneInfo

import msgspec
from cronsim import CronSim

from campaigns.timekeeping.week import running_week, say_weekdays, since_midnight
from campaigns.timekeeping.zones import MICROS, from_micros, place_of, steady_spans, to_micros
from rules.quantities.durations import DAY, HOUR, MINUTE, WEEK, spell_duration

FASTEST_RATE = 30 * DAY
LONGEST_STEP = 365 * DAY

Weekday = Annotated[int, msgspec.Meta(ge=0, le=6)]  # Monday is 0


class Stretch(NamedTuple):
    """The game seconds per real hour now in force, and when the pace next does something else."""

    rate: int
    ends: datetime | None


class RealTime(msgspec.Struct, frozen=True, tag="real-time", tag_field="mode"):
    """A pace that follows real time.

    `rate` game seconds per real hour, except while the clocks of `zone` show a quiet time.
    """

    rate: Annotated[int, msgspec.Meta(ge=1, le=FASTEST_RATE)]
    zone: str = "UTC"
    quiet_hours: tuple[time, time] | None = None
    quiet_days: Annotated[frozenset[Weekday], msgspec.Meta(max_length=6)] = frozenset()

    def gained(self, since: datetime, until: datetime) -> int:
        start, end = to_micros(since), to_micros(until)
        if self._never_quiet:
            ran = max(end - start, 0)
        else:
            week = running_week(self.quiet_hours, self.quiet_days)
            spans = steady_spans(self.zone, start, end)
            ran = sum(week.run_by(b + offset) - week.run_by(a + offset) for a, b, offset in spans)
        return ran * self.rate // (HOUR * MICROS)

    def reaches(self, since: datetime, seconds: int, *, horizon: datetime) -> datetime | None:
        """The earliest moment by which `seconds` are gained, unless that is after `horizon`."""
        start, end = to_micros(since), to_micros(horizon)
        to_run = max(-(-seconds * HOUR * MICROS // self.rate), 0)
        if self._never_quiet or not to_run:
            return from_micros(start + to_run) if start + to_run <= end else None
        week = running_week(self.quiet_hours, self.quiet_days)
        for a, b, offset in steady_spans(self.zone, start, end):
            goal = week.run_by(a + offset) + to_run
            to_run = goal - week.run_by(b + offset)
            if to_run <= 0:
                return from_micros(week.when_run(goal) - offset)
        return None

    def stretch(self, now: datetime) -> Stretch:
        if self._never_quiet:
            return Stretch(self.rate, None)
        week = running_week(self.quiet_hours, self.quiet_days)
        start = to_micros(now)
        running = week.runs_at(to_micros(now.astimezone(ZoneInfo(self.zone)).replace(tzinfo=UTC)))
        # Three weeks, because daylight saving can swallow one week's only running hour.
        for moment, end, offset in steady_spans(self.zone, start, start + 3 * WEEK * MICROS):
            while moment < end:
                if week.runs_at(moment + offset) != running:
                    return Stretch(self.rate * running, from_micros(moment))
                moment = week.next_cut(moment + offset) - offset
        return Stretch(self.rate * running, None)

    def describe(self) -> str:
        quiet = []
        if self.quiet_hours:
            quiet.append("{:%H:%M} to {:%H:%M}".format(*self.quiet_hours))
        if self.quiet_days:
            quiet.append(f"on {say_weekdays(self.quiet_days)}")
        pace = f"{_say_game_time(self.rate)} per real hour"
        return f"{pace}, quiet {' and '.join(quiet)}" if quiet else pace

    @property
    def _never_quiet(self) -> bool:
        return not (self.quiet_hours or self.quiet_days)


class Scheduled(msgspec.Struct, frozen=True, tag="scheduled", tag_field="mode"):
    """A pace that moves in steps.

    `step` game seconds at once, on each of `weekdays` when the clocks of `zone` reach `at`.
    """

    weekdays: Annotated[frozenset[Weekday], msgspec.Meta(min_length=1)]
    at: time
    zone: str
    step: Annotated[int, msgspec.Meta(ge=1, le=LONGEST_STEP)]

    def gained(self, since: datetime, until: datetime) -> int:
        return max(self._steps_by(until) - self._steps_by(since), 0) * self.step

    def reaches(self, since: datetime, seconds: int, *, horizon: datetime) -> datetime | None:
        """The earliest moment by which `seconds` are gained, unless that is after `horizon`."""
        moment = since.astimezone(UTC)
        if seconds > 0:
            earlier_steps = self._steps_by(since) + (seconds - 1) // self.step
            weeks, nth = divmod(earlier_steps, len(self.weekdays))
            ordinal = 1 + 7 * weeks + sorted(self.weekdays)[nth]
            if ordinal > horizon.toordinal() + 2:  # and perhaps past the last date there is
                return None
            due = datetime.combine(date.fromordinal(ordinal), self.at, ZoneInfo(self.zone))
            moment = self._next_step(due - timedelta(hours=12)).astimezone(UTC)
        return moment if moment <= horizon else None

    def stretch(self, now: datetime) -> Stretch:
        return Stretch(0, self._next_step(now).astimezone(UTC))

    def describe(self) -> str:
        when = f"{say_weekdays(self.weekdays)} at {self.at:%H:%M} in {place_of(self.zone)}"
        return f"{when}, advance {spell_duration(self.step)}"

    def _next_step(self, after: datetime) -> datetime:
        days = ",".join(str(day + 1) for day in self.weekdays)
        line = f"{self.at.minute} {self.at.hour} * * {days}"
        steps = CronSim(line, after.astimezone(ZoneInfo(self.zone)))
        # Started inside the hour that autumn repeats, cronsim can answer with a past time.
        return next(step for step in steps if step.timestamp() > after.timestamp())

    def _steps_by(self, moment: datetime) -> int:
        """Steps since Monday 1 January of year 1: counted, so that an old anchor costs no more."""
        # Spring can push a late step past midnight; taking its time off finds its own day.
        day = self._next_step(moment) - timedelta(seconds=since_midnight(self.at))
        weeks, weekday = divmod(day.toordinal() - 1, 7)
        return weeks * len(self.weekdays) + sorted(self.weekdays).index(weekday)


Pace = RealTime | Scheduled

_DECODER = msgspec.json.Decoder(Pace)


def mode_of(pace: Pace | None) -> str:
    return str(pace.__struct_config__.tag) if pace else "manual"


def load_pace(data: dict[str, Any]) -> Pace:
    # `convert` would study the union anew on every call.
    pace: Pace = _DECODER.decode(msgspec.json.encode(data))
    return pace


def dump_pace(pace: Pace) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(pace, order="deterministic"), type=dict)


def _say_game_time(seconds: int) -> str:
    units = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))
    count, unit = next((seconds // size, unit) for size, unit in units if seconds % size == 0)
    return f"{count} game {unit}{'' if count == 1 else 's'}"
