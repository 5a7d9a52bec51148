import datetime
from collections.abc import Mapping
from typing import Any

from django import forms
from pydantic import ValidationError

from campaigns.forms.campaign.calendar_lines import LeapRulesField, LinesField, MonthsField
from campaigns.timekeeping.calendars import Spec, dump_spec, load_spec
from campaigns.timekeeping.calendars.files import MOST_MEGABYTES
from campaigns.timekeeping.calendars.presets import TWELVE_MOONS
from campaigns.timekeeping.calendars.spec import (
    LATEST_START,
    LONGEST_YEAR,
    MOST_NAMES,
    MOST_YEAR_NAMES,
    Custom,
    DayCount,
    Gregorian,
)
from campaigns.timekeeping.calendars.words import fold

_MODELS: dict[str, type[Spec]] = {"days": DayCount, "gregorian": Gregorian, "custom": Custom}
# What the fields of the kinds not in use begin with.
_SUGGESTIONS: dict[str, Spec] = {
    "days": DayCount(),
    "gregorian": Gregorian(start_date=datetime.date(1890, 1, 1)),
    "custom": TWELVE_MOONS,
}


class CalendarForm(forms.Form):
    """Holds the fields of every kind, and heeds those of the chosen one. Has `spec` once valid."""

    spec: Spec

    kind = forms.ChoiceField(
        label="Kind of calendar",
        choices={"days": "Count the days", "gregorian": "Gregorian", "custom": "Your own"},
        widget=forms.RadioSelect,
    )
    first_day = forms.IntegerField(
        label="The campaign begins on day", min_value=0, max_value=LATEST_START
    )
    start_date = forms.DateField(
        label="The campaign begins on",
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": "Type a date from year 1 to 9999, such as 1890-03-14."},
    )
    months = MonthsField(
        label="Months and festivals",
        rows=15,
        help_text="One to a line, in order, with its number of days. Days marked “festival” take "
        f"no weekday. Up to {MOST_NAMES} lines and {LONGEST_YEAR:,} days.",
    )
    weekdays = LinesField(
        rows=7, required=False, help_text="One to a line. Leave empty for a world without weeks."
    )
    weeks_restart = forms.BooleanField(
        label="Every month begins on the first weekday", required=False
    )
    leap_rules = LeapRulesField(
        rows=2,
        required=False,
        help_text=f"Each line adds a day to a month or festival: {LeapRulesField.example}. "
        "A festival of 0 days comes only in its leap years.",
    )
    era = forms.CharField(
        required=False, empty_value=None, help_text="Follows the year’s number, like “AD”."
    )
    year_names = LinesField(
        label="Names of the years",
        rows=4,
        most=MOST_YEAR_NAMES,
        required=False,
        help_text="One to a line, from the campaign’s first year. After the last they begin again.",
    )
    start_day = forms.IntegerField(label="Day", min_value=1)
    start_month = forms.CharField(label="Month or festival")
    start_year = forms.IntegerField(label="Year", min_value=0, max_value=LATEST_START)
    start_weekday = forms.CharField(label="Weekday", required=False, empty_value=None)
    # Sent by the buttons that leaf through the preview.
    preview_day = forms.IntegerField(required=False, min_value=-(10**6), max_value=10**6)

    def __init__(
        self, data: Mapping[str, Any] | None = None, *, shown: Spec = _SUGGESTIONS["days"]
    ) -> None:
        initial: dict[str, Any] = {}
        for spec in (_SUGGESTIONS | {shown.kind: shown}).values():
            initial |= dump_spec(spec)
        super().__init__(data, initial=initial | {"kind": shown.kind})

    def clean(self) -> None:
        if self.has_error("kind"):
            return
        names = _MODELS[self.cleaned_data["kind"]].model_fields
        for unused in self.fields.keys() - names.keys():
            self.errors.pop(unused, None)
        if self.errors:
            return
        data = {name: self.cleaned_data[name] for name in names}
        if "months" in data:
            _match_names(data)
        try:
            self.spec = load_spec(data)
        except ValidationError as refusal:
            first = refusal.errors()[0]
            cause = first.get("ctx", {}).get("error", first["msg"])
            self.add_error(getattr(cause, "field", None) or str(first["loc"][1]), str(cause))


class CalendarFileForm(forms.Form):
    file = forms.FileField(
        label="The calendar’s file",
        help_text=f"A JSON export of up to {MOST_MEGABYTES} MB. You see it before it is saved.",
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )
    name = forms.CharField(
        label="Which calendar",
        required=False,
        help_text="Its name, if the file holds several. Left empty, the first is read.",
    )


def _match_names(data: dict[str, Any]) -> None:
    """Let "frostmoon" in one field stand for the "Frostmoon" of another."""
    months = {fold(month["name"]): month["name"] for month in data["months"]}
    weekdays = {fold(name): name for name in data["weekdays"]}
    if not weekdays or data["weeks_restart"]:
        data["start_weekday"] = None
    mentions = [(data, "start_month", months), (data, "start_weekday", weekdays)]
    for holder, key, names in mentions + [(rule, "month", months) for rule in data["leap_rules"]]:
        holder[key] = names.get(fold(holder[key] or ""), holder[key])
