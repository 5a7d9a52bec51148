"""What a calendar is made of, and its limits. The settings page and imports both check here."""

import datetime
import re
from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from campaigns.timekeeping.calendars.words import fold

LONGEST_NAME = 40
LONGEST_YEAR_NAME = 80
MOST_NAMES = 60
MOST_YEAR_NAMES = 1000
LONGEST_MONTH = 999
LONGEST_YEAR = 2000
RAREST_LEAP = 1000
LATEST_START = 999_999

_NUMBER_FIRST = re.compile(r"^\d+(?:st|nd|rd|th)? ")
_NUMBER_LAST = re.compile(r" \d+(?:st|nd|rd|th)?$")


class SpecError(ValueError):
    """Parts of a calendar disagree. `field` is the one to change."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def _check_name(name: str, longest: int = LONGEST_NAME) -> str:
    if len(name) > longest:
        raise ValueError(f"“{name[:longest]}…” is too long: {longest} characters at most.")
    if not name.isprintable() or not any(map(str.isalnum, fold(name))):
        raise ValueError("Write each name in letters or digits.")
    return name


def _check_month_name(name: str) -> str:
    if not any(map(str.isalpha, fold(name))):
        raise ValueError(f"Add a word to “{name}”: in a date it would read as a day.")
    return name


Name = Annotated[str, AfterValidator(_check_name)]
MonthName = Annotated[Name, AfterValidator(_check_month_name)]
YearName = Annotated[str, AfterValidator(lambda name: _check_name(name, LONGEST_YEAR_NAME))]
Start = Annotated[int, Field(ge=0, le=LATEST_START)]


class SpecPart(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class Month(SpecPart):
    """A month or, with `festival`, a run of days that take no weekday."""

    name: MonthName
    days: int
    festival: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not 0 <= self.days <= LONGEST_MONTH:
            raise ValueError(f"{self.name} can have {LONGEST_MONTH} days at most, and 0 at least.")
        return self


class LeapRule(SpecPart):
    """One more day at the end of `month`, in some years."""

    month: Name
    every: int
    except_every: int | None = None
    but_every: int | None = None
    counted_from: Start = 0

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not 2 <= self.every <= RAREST_LEAP:
            raise ValueError(f"A leap day can come every 2 to {RAREST_LEAP:,} years.")
        for rare, common in ((self.except_every, self.every), (self.but_every, self.except_every)):
            if rare is not None and not (common and common < rare <= LATEST_START):
                raise ValueError("Each exception must be rarer than the rule before it.")
            if rare and common and rare % common:
                raise ValueError(f"The exception, {rare}, must be a multiple of {common}.")
        return self

    def days_before(self, year: int) -> int:
        """A running count of the days this rule has added. Only differences mean anything."""
        years = year - 1 - self.counted_from
        dropped = years // self.except_every if self.except_every else 0
        restored = years // self.but_every if self.but_every else 0
        return years // self.every - dropped + restored

    def days_in(self, year: int) -> int:
        return self.days_before(year + 1) - self.days_before(year)


class DayCount(SpecPart):
    kind: Literal["days"] = "days"
    first_day: Start = 1


class Gregorian(SpecPart):
    kind: Literal["gregorian"] = "gregorian"
    start_date: datetime.date


class Custom(SpecPart):
    kind: Literal["custom"] = "custom"
    months: Annotated[tuple[Month, ...], Field(min_length=1, max_length=MOST_NAMES)]
    weekdays: Annotated[tuple[Name, ...], Field(max_length=MOST_NAMES)] = ()
    # Every month begins on the first weekday, whatever `start_weekday` says.
    weeks_restart: bool = False
    leap_rules: Annotated[tuple[LeapRule, ...], Field(max_length=MOST_NAMES)] = ()
    era: Name | None = None
    # They take turns, beginning with the starting year.
    year_names: Annotated[tuple[YearName, ...], Field(max_length=MOST_YEAR_NAMES)] = ()
    start_year: Start
    start_month: Name
    start_day: Annotated[int, Field(ge=1)]
    # Of the starting day or, if that is a festival, of the first day after it.
    start_weekday: Name | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._check_names()
        self._check_length()
        self._check_leap_rules()
        self._check_start()
        return self

    def _check_names(self) -> None:
        months = [month.name for month in self.months]
        for field, names in (("months", months), ("weekdays", self.weekdays)):
            uses = Counter(map(fold, names))
            if twice := next((name for name in names if uses[fold(name)] > 1), None):
                raise SpecError(field, f"“{twice}” is used twice. Give each its own name.")
        folded = {fold(name): name for name in months}
        for typed, name in folded.items():
            for rest in (_NUMBER_FIRST.sub("", typed), _NUMBER_LAST.sub("", typed)):
                if rest != typed and rest in folded:
                    clash = f"“{name}” would read as a date in “{folded[rest]}”."
                    raise SpecError("months", f"{clash} Spell out the number.")

    def _check_length(self) -> None:
        if sum(month.days for month in self.months) > LONGEST_YEAR:
            raise SpecError("months", f"A year can have {LONGEST_YEAR:,} days at most.")
        in_weeks = sum(month.days for month in self.months if not month.festival)
        if in_weeks < max(len(self.weekdays), 1):
            raise SpecError("months", "Add days: the months must hold at least one whole week.")
        longest = max(month.days for month in self.months if not month.festival)
        if self.weeks_restart and longest < len(self.weekdays):
            raise SpecError("weeks_restart", "No month is long enough to reach the last weekday.")

    def _check_leap_rules(self) -> None:
        rules = Counter(rule.month for rule in self.leap_rules)
        for name, count in rules.items():
            self._month(name, "leap_rules")
            if count > 1:
                raise SpecError("leap_rules", f"{name} has {count} leap rules. Keep one.")
        for month in self.months:
            if not month.days and month.name not in rules:
                raise SpecError(
                    "months", f"{month.name} has no days. Give it some, or a leap rule."
                )

    def _check_start(self) -> None:
        month, year = self._month(self.start_month, "start_month"), self.start_year
        days = month.days + sum(r.days_in(year) for r in self.leap_rules if r.month == month.name)
        if self.start_day > days:
            raise SpecError("start_day", f"{month.name} {year} has no day {self.start_day}.")
        if self.start_weekday not in (None, *self.weekdays):
            raise SpecError("start_weekday", f"“{self.start_weekday}” is not one of the weekdays.")

    def _month(self, name: str, field: str) -> Month:
        for month in self.months:
            if month.name == name:
                return month
        raise SpecError(field, f"“{name}” is not one of the months or festivals.")


Spec = DayCount | Gregorian | Custom

_SPEC: TypeAdapter[Spec] = TypeAdapter(Annotated[Spec, Field(discriminator="kind")])


def load_spec(data: dict[str, Any]) -> Spec:
    """Read a stored calendar.

    Raises pydantic's ValidationError. An empty dict is the default, a count of days.
    """
    return _SPEC.validate_python(data or {"kind": "days"})


def dump_spec(spec: Spec) -> dict[str, Any]:
    return spec.model_dump(mode="json", exclude_none=True)
