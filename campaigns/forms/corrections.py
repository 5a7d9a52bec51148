from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.fields import tick, words
from campaigns.models import Action
from campaigns.sheets.journal.notes import is_web_address
from campaigns.timekeeping.calendars import Calendar

_LORE = {"symptoms": "Symptoms", "severe_symptoms": "Severe symptoms", "antidote": "Antidote"}


class WhenForm(forms.Form):
    """A moment that has passed. It is shown back in full: "2 hours ago" moves with the clock."""

    use_required_attribute = False

    when = words("When", "now", max_length=250)

    def __init__(self, text: str, dates: Calendar, now: int) -> None:
        super().__init__({"when": text})
        self.dates, self.now = dates, now
        self.fields["when"].help_text = dates.hint(now, past=True)
        self.moment: int | None = self.cleaned_data["when"] if self.is_valid() else None
        if self.moment is not None:
            self.data = {"when": dates.show(self.moment)}

    def clean_when(self) -> int | None:
        if not (text := self.cleaned_data["when"]):
            return None
        try:
            moment = self.dates.read(text, self.now, past=True)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if moment > self.now:
            now = self.dates.show(self.now)
            raise forms.ValidationError(f"That is still to come. Type {now} or earlier.")
        return moment


class ReasonForm(forms.Form):
    reason = words(
        "Why", "he was roped", max_length=200, help_text="Shown beside whatever is struck through."
    )
    hide = tick("Hide the struck entry from the players")


class WordingForm(forms.Form):
    """The words that live beside one action. Each is withdrawn by leaving it blank."""

    name = words("Name")
    note = forms.CharField(
        label="Note or reason", required=False, max_length=2000, widget=forms.Textarea({"rows": 2})
    )
    link = forms.URLField(required=False, max_length=500, assume_scheme="https")

    def __init__(self, data: Mapping[str, Any] | None, action: Action) -> None:
        self.lore = action.lore or {}
        initial = {name: getattr(action, name) for name in self.base_fields} | self.lore
        super().__init__(data, initial=initial)
        for name in (name for name in _LORE if name in self.lore):
            self.fields[name] = words(_LORE[name], max_length=2000)
        self._reasons: dict[str, int] = {}
        for correction in action.corrections.order_by("pk"):
            label = f"Why it was {correction.get_kind_display()}"
            self._reasons[name := f"reason{len(self._reasons)}"] = correction.pk
            self.fields[name] = words(label, max_length=200, initial=correction.reason)
        # It carries what it was drawn with, so a stale form cannot bring back withdrawn words.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean_link(self) -> str:
        link: str = self.cleaned_data["link"]
        if link and not is_web_address(link):
            raise forms.ValidationError("Enter an address that begins with https:// or http://.")
        return link

    def words(self) -> dict[str, Any]:
        typed = {name: self.cleaned_data[name] for name in self.changed_data}
        lore = {name: typed[name] for name in typed.keys() & _LORE}
        own = {name: typed[name] for name in typed.keys() & self.base_fields}
        return own | ({"lore": self.lore | lore} if lore else {})

    def reasons(self) -> dict[int, str]:
        changed = self._reasons.keys() & self.changed_data
        return {self._reasons[name]: self.cleaned_data[name] for name in changed}
