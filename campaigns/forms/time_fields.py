"""Form fields for spans, times of day and weekdays."""

from datetime import time
from typing import Any

from django import forms

from campaigns.timekeeping.week import WEEKDAYS
from rules.quantities.duration_text import NEVER, tidy
from rules.quantities.durations import STANDARD_UNITS, Units, read_duration, spell_duration


class EndlessInput(forms.TextInput):
    """An input whose blank means no end. Its placeholder, or “never”, is read as a blank."""

    def __init__(self, placeholder: str, **attrs: str) -> None:
        super().__init__({"placeholder": placeholder, "autocomplete": "off", **attrs})

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        value = super().value_from_datadict(data, files, name)
        endless = {tidy(self.attrs["placeholder"]), *NEVER}
        return "" if isinstance(value, str) and tidy(value) in endless else value


def how_long(label: str, if_blank: str, max_length: int = 60) -> forms.CharField:
    """An optional duration or end, which is read later. `if_blank` says what holds without one."""
    widget = EndlessInput(if_blank)
    return forms.CharField(label=label, widget=widget, required=False, max_length=max_length)


class SpanField(forms.Field):
    """A duration as people type it, in seconds: at least one, and `longest` at most."""

    def __init__(self, *, longest: int, **options: Any) -> None:
        super().__init__(**options)
        self.longest = longest
        self.units = STANDARD_UNITS

    def prepare_value(self, value: Any) -> Any:
        return spell_duration(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if value in self.empty_values:
            return None
        try:
            seconds = read_duration(value, self.units)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if not 1 <= seconds <= self.longest:
            raise forms.ValidationError(f"Type a span from 1 s to {spell_duration(self.longest)}.")
        return seconds


def count_in(units: Units, form: forms.Form) -> None:
    """Have a form's spans read in a campaign's rounds, weeks, months and years."""
    for field in form.fields.values():
        if isinstance(field, SpanField):
            field.units = units


class TimeOfDayField(forms.TimeField):
    widget = forms.TimeInput(attrs={"type": "time"}, format="%H:%M")
    input_formats = ["%H:%M"]
    default_error_messages = {"invalid": "Type hours and minutes, such as 07:30 or 23:00."}

    def prepare_value(self, value: Any) -> Any:
        return f"{value:%H:%M}" if isinstance(value, time) else value


class WeekdaysField(forms.TypedMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, **options: Any) -> None:
        super().__init__(choices=list(enumerate(WEEKDAYS)), coerce=int, **options)
