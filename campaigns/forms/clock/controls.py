from typing import Any

from django import forms

from campaigns.forms.fields import PageKeyField, words
from campaigns.forms.merging import merge_edits
from campaigns.forms.time_fields import SpanField, TimeOfDayField
from campaigns.services.clock import controls
from campaigns.services.errors import Refusal
from campaigns.timekeeping.calendars import Calendar
from campaigns.timekeeping.calendars.reading import Reading
from rules.quantities.durations import HOUR

_OUT_OF_REACH = "out_of_reach"


class SkipForm(forms.Form):
    """Where a skip is to end, typed as a duration or as a date."""

    use_required_attribute = False

    key = PageKeyField()
    span = words("Skip by, or to", "3 weeks, or tomorrow 9am", required=True, max_length=100)

    def __init__(self, *args: Any, dates: Calendar, now: int, **options: Any) -> None:
        super().__init__(*args, **options)
        self.dates, self.now = dates, now

    def read_moment(self, text: str) -> Reading:
        try:
            moment = self.dates.reading(text, self.now)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if moment.second <= self.now:
            raise forms.ValidationError("Choose a moment that is still to come.", _OUT_OF_REACH)
        return moment

    def clean_span(self) -> int:
        """The game second at which it would end, as the clock stands now."""
        self._end = self.read_moment(self.cleaned_data["span"])
        try:
            controls.check_reach(self.now, self._end.second)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal), _OUT_OF_REACH) from None
        return self._end.second

    @property
    def refusal(self) -> str:
        """Why no skip can end at the moment typed, if it could be read."""
        return str(self.errors["span"][0]) if self.has_error("span", _OUT_OF_REACH) else ""

    @property
    def goal(self) -> controls.Goal:
        """Say where the skip is to end.

        A duration counts from when the skip is made: a running clock may have moved by then.
        """
        second, relative = self._end
        return controls.by(second - self.now) if relative else controls.until(second)


class ClockSettingsForm(forms.Form):
    start_time = TimeOfDayField(
        label="Starting time",
        help_text="When the first day began. It moves no event, and a routine keeps its hours.",
    )
    dawn = TimeOfDayField()
    round_length = SpanField(label="A round lasts", longest=HOUR)
    safety_stop = forms.BooleanField(
        required=False,
        help_text=(
            "For player characters, hold the clock when an untreated condition or lack of air"
            " is about to turn critical, when they go down, and just before they die."
        ),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        merge_edits(self)
