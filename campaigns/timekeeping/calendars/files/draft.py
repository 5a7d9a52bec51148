"""What every program's file is read into, and how that becomes a campaign's calendar."""

from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict

from campaigns.timekeeping.calendars.almanac import Almanac
from campaigns.timekeeping.calendars.spec import LATEST_START, Custom, LeapRule, Month

Text = Annotated[str, AfterValidator(lambda text: " ".join(text.split()))]


class FilePart(BaseModel):
    """Keys that are not declared have no bearing on dates."""

    model_config = ConfigDict(coerce_numbers_to_str=True)


class CalendarFileError(ValueError):
    """A file cannot be read, or its dates cannot be kept."""


def cannot_keep(what: str) -> CalendarFileError:
    return CalendarFileError(f"Woundclock cannot keep {what}, so its dates would differ.")


def check_clock(hours: int, minutes: int, seconds: int = 60) -> None:
    if hours != 24:
        raise cannot_keep(f"this calendar’s {hours}-hour day (a day here has 24 hours)")
    if minutes != 60:
        raise cannot_keep(f"this calendar’s hour of {minutes} minutes")
    if seconds != 60:
        raise cannot_keep(f"this calendar’s minute of {seconds} seconds")


def present_in(parts: dict[str, Any]) -> list[str]:
    return [name for name, part in parts.items() if part]


class Imported(NamedTuple):
    spec: Custom
    left_out: list[str]


@dataclass
class Draft:
    # The present date.
    year: int
    month: str
    day: int
    months: list[Month]
    leap_rules: list[LeapRule]
    weekdays: list[str]
    # The year `origin` begins on the weekday at this place in the week, from 0.
    origin: int
    first_weekday: int
    weeks_restart: bool
    left_out: list[str]
    era: str = ""
    # They take turns, and the year `names_from` has the first.
    year_names: list[str] = field(default_factory=list)
    names_from: int = 0

    def finish(self, today: int) -> Imported:
        """Count back from the present date to the campaign's first day, `today` days before."""
        if not 0 <= self.year <= LATEST_START:
            raise cannot_keep(f"the year {self.year} (years here run from 0 to {LATEST_START:,})")
        almanac = Almanac(self._beginning_on(self.year, self.month, self.day))
        start = almanac.date_of(-today)
        if start.year < 0:
            raise CalendarFileError(
                f"The campaign is {today:,} days old, so it would have begun before the year 0. "
                "Give the file a later present date."
            )
        weekday = self._weekday_on(-today, almanac)
        spec = self._beginning_on(start.year, start.month.name, start.number, weekday)
        return Imported(spec, self.left_out)

    def _weekday_on(self, day: int, almanac: Almanac) -> str | None:
        if not self.weekdays or self.weeks_restart:
            return None
        origin = almanac.days_of(almanac.spec.months[0].name, self.origin).start
        passed = almanac.weekdays_before(day) - almanac.weekdays_before(origin)
        return self.weekdays[(self.first_weekday + passed) % len(self.weekdays)]

    def _beginning_on(self, year: int, month: str, day: int, weekday: str | None = None) -> Custom:
        leaping = {rule.month for rule in self.leap_rules}
        return Custom(
            months=tuple(each for each in self.months if each.days or each.name in leaping),
            weekdays=tuple(self.weekdays),
            weeks_restart=self.weeks_restart,
            leap_rules=tuple(self.leap_rules),
            era=self.era or None,
            year_names=tuple(rotated(self.year_names, year - self.names_from)),
            start_year=year,
            start_month=month,
            start_day=day,
            start_weekday=weekday,
        )


def rotated(names: list[str], by: int) -> list[str]:
    return [names[(place + by) % len(names)] for place in range(len(names))]
