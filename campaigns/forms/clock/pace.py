"""The two ways for a clock to run by itself, in plain words."""

from datetime import time
from typing import Any

from django import forms
from msgspec.structs import asdict

from campaigns.forms.members.time_zones import time_zone_choices
from campaigns.forms.time_fields import SpanField, TimeOfDayField, WeekdaysField, count_in
from campaigns.timekeeping.pace import FASTEST_RATE, LONGEST_STEP, Pace, RealTime, Scheduled
from campaigns.timekeeping.week import WEEKDAYS
from rules.quantities.durations import DAY, HOUR, STANDARD_UNITS, Units


class RealTimeForm(forms.Form):
    prefix = "real-time"

    rate = SpanField(
        label="Game time per real hour",
        longest=FASTEST_RATE,
        help_text=f"“1 h” keeps step with real life. From 1 second to {FASTEST_RATE // DAY} days.",
    )
    quiet_from = TimeOfDayField(required=False)
    quiet_until = TimeOfDayField(
        required=False, help_text="The clock rests in these hours. They may cross midnight."
    )
    quiet_days = WeekdaysField(required=False, help_text="It rests from midnight to midnight.")
    zone = forms.ChoiceField(label="Time zone", choices=time_zone_choices)

    def __init__(
        self,
        data: Any = None,
        *,
        pace: Pace | None = None,
        zone: str = "UTC",
        units: Units = STANDARD_UNITS,
        **options: Any,
    ) -> None:
        if not isinstance(pace, RealTime):
            pace = RealTime(HOUR, zone)
        start, end = pace.quiet_hours or (None, None)
        quiet = {"quiet_from": start, "quiet_until": end, "quiet_days": sorted(pace.quiet_days)}
        super().__init__(data, initial=asdict(pace) | quiet, **options)
        count_in(units, self)

    def clean_quiet_days(self) -> frozenset[int]:
        days = frozenset(self.cleaned_data["quiet_days"])
        if len(days) == len(WEEKDAYS):
            raise forms.ValidationError("The clock would never run. Leave at least one day free.")
        return days

    def clean(self) -> None:
        if self.has_error("quiet_from") or self.has_error("quiet_until"):
            return
        start, end = self.cleaned_data["quiet_from"], self.cleaned_data["quiet_until"]
        if (start is None) != (end is None):
            missing = "quiet_from" if start is None else "quiet_until"
            self.add_error(missing, "Give both ends of the quiet hours, or leave both empty.")
        elif start is not None and start == end:
            self.add_error("quiet_until", "The clock would never run. End at another time.")

    @property
    def pace(self) -> RealTime:
        data = self.cleaned_data
        hours = None if data["quiet_from"] is None else (data["quiet_from"], data["quiet_until"])
        return RealTime(data["rate"], data["zone"], hours, data["quiet_days"])


class ScheduleForm(forms.Form):
    prefix = "schedule"

    weekdays = WeekdaysField(
        label="On these days",
        error_messages={"required": "The clock would never run. Pick at least one day."},
    )
    at = TimeOfDayField(label="At this time")
    zone = forms.ChoiceField(label="Time zone", choices=time_zone_choices)
    step = SpanField(
        label="Advance the game by",
        longest=LONGEST_STEP,
        help_text=f"Such as “8 hours”. From 1 second to {LONGEST_STEP // DAY} days.",
    )

    def __init__(
        self,
        data: Any = None,
        *,
        pace: Pace | None = None,
        zone: str = "UTC",
        units: Units = STANDARD_UNITS,
        **options: Any,
    ) -> None:
        if not isinstance(pace, Scheduled):
            pace = Scheduled(frozenset(range(len(WEEKDAYS))), time(20), zone, 8 * HOUR)
        days = {"weekdays": sorted(pace.weekdays)}
        super().__init__(data, initial=asdict(pace) | days, **options)
        count_in(units, self)

    @property
    def pace(self) -> Scheduled:
        data = self.cleaned_data
        return Scheduled(frozenset(data["weekdays"]), data["at"], data["zone"], data["step"])
