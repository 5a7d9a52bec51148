import datetime
from dataclasses import replace

from campaigns.timekeeping.calendars.counted_days import CountedDays
from campaigns.timekeeping.calendars.gregorian import gregorian_from
from campaigns.timekeeping.calendars.named_days import NamedDays
from campaigns.timekeeping.calendars.reading import Reader, Reading
from campaigns.timekeeping.calendars.spec import Custom, DayCount, Gregorian, Spec
from campaigns.timekeeping.calendars.times import say_time
from campaigns.timekeeping.calendars.words import fold
from campaigns.timekeeping.week import since_midnight
from rules.quantities.duration_text import is_duration, read_amounts
from rules.quantities.durations import DAY

LAST_SECOND = 1000 * 366 * DAY
USUAL_DAWN = datetime.time(6)


class BeforeTheBeginning(ValueError):  # noqa: N818
    """A moment was understood, but the campaign had not begun by then."""


class Calendar:
    """Names for game seconds. Second 0 is `start_time` on the starting day."""

    def __init__(
        self,
        spec: Spec,
        start_time: datetime.time,
        dawn: datetime.time = USUAL_DAWN,
        round_length: int | None = None,
    ) -> None:
        self.days = _days_for(spec)
        self.units = replace(self.days.units, round=round_length)
        self._dawn = since_midnight(dawn)
        self._start = since_midnight(start_time)

    def day(self, second: int) -> int:
        """How many midnights have passed since the campaign began."""
        return (self._start + second) // DAY

    def date(self, second: int) -> str:
        return self.days.say(self.day(second))

    def short_date(self, second: int) -> str:
        return self.days.say_briefly(self.day(second))

    def year(self, second: int) -> str:
        """Blank in a calendar that only counts days."""
        return self.days.year_of(self.day(second))

    def time(self, second: int) -> str:
        return say_time(self.time_of_day(second))

    def show(self, second: int) -> str:
        return f"{self.date(second)}, {self.time(second)}"

    def short_time(self, second: int) -> str:
        return self.time(second)[: len("00:00")]

    def show_briefly(self, second: int) -> str:
        """Write a moment to the minute. What may be typed back takes `show`, which is exact."""
        return f"{self.date(second)}, {self.short_time(second)}"

    def time_of_day(self, second: int) -> int:
        return (self._start + second) % DAY

    def next_time_of_day(self, second: int, at: datetime.time) -> int:
        return second + ((since_midnight(at) - self.time_of_day(second)) % DAY or DAY)

    def read(self, text: str, now: int, *, past: bool = False) -> int:
        """The game second that `reading` finds."""
        return self.reading(text, now, past=past).second

    def reading(self, text: str, now: int, *, past: bool = False) -> Reading:
        """Read a moment, or raise ValueError with a message that says what to type instead.

        A day or year left out is the nearest after `now`, or up to `now` if `past`. A time left
        out is the present time of day. A moment named in full may lie on either side of `now`.
        """
        reader = self._reader(now, -1 if past else 1)
        try:
            moment, relative = reader.read(text)
        except ValueError as error:
            raise ValueError(f"{error} {self.hint(now, past=past)}") from None
        if moment < self._start and past:
            moment = self._nearer_ahead(text, now, moment)
        second = moment - self._start
        if second < 0:
            began = self.show(0)
            raise BeforeTheBeginning(f"The campaign began on {began}. Type that or a later time.")
        if second > LAST_SECOND:
            raise ValueError("Game time runs for 1,000 years. Type an earlier date.")
        return Reading(second, relative)

    def after(self, text: str, now: int) -> int:
        """Read a moment as `read` does, but “1 day” is a duration even if a weekday is so named."""
        if is_duration(text):
            return now + self._reader(now, 1).seconds_in(read_amounts(text), 1)
        return self.read(text, now)

    def _reader(self, now: int, step: int) -> Reader:
        return Reader(self.days, self.units, self._dawn, self._start + now, step)

    def _nearer_ahead(self, text: str, now: int, behind: int) -> int:
        """A date that last came before the campaign began may mean the one that is coming."""
        reader = self._reader(now, 1)
        ahead = reader.named_moment(fold(text))
        return behind if ahead is None else min(ahead, behind, key=lambda m: abs(m - reader.now))

    def hint(self, now: int, *, past: bool = False) -> str:
        date = self.short_date(now if past else now + DAY)
        others = "“yesterday 9pm” or “3 hours ago”" if past else "“tomorrow 9am” or “in 3 hours”"
        return f"Type something like “{date} {self.short_time(now)}”, {others}."


def _days_for(spec: Spec) -> CountedDays | NamedDays:
    match spec:
        case DayCount():
            return CountedDays(spec.first_day)
        case Gregorian():
            return NamedDays(gregorian_from(spec.start_date), reads_iso=True)
        case Custom():
            return NamedDays(spec)
