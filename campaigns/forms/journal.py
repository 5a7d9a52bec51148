from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.fields import offer
from campaigns.sheets.journal.pages import KINDS
from campaigns.sheets.visibility import Visibility
from rules.timers import END_OF_TIME


def _second() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=0, max_value=END_OF_TIME)


def _kind() -> forms.ChoiceField:
    return forms.ChoiceField(required=False, choices={"": "Everything", **{k: k for k in KINDS}})


class AddressForm(forms.Form):
    """A form that reads a page's address, and passes over any part that makes no sense."""

    def usable(self) -> dict[str, Any]:
        self.full_clean()
        self.errors.clear()
        return {name: value for name, value in self.cleaned_data.items() if value not in ("", None)}


class JournalFilterForm(AddressForm):
    who = forms.ChoiceField(label="Character", required=False)
    kind = _kind()
    until = _second()
    passed = forms.IntegerField(required=False, min_value=0, max_value=100_000)

    def __init__(self, data: Mapping[str, Any], visibility: Visibility) -> None:
        super().__init__(data)
        cast = (
            who
            for party_state in visibility.party_states
            for who in (*(body.id for body in visibility.bodies(party_state)), *party_state.retired)
        )
        names = {who: visibility.name(who) for who in cast if who not in visibility.hidden}
        offer(self.fields["who"], {"": "Everyone", **names})


class FoldForm(AddressForm):
    kind = _kind()
    since = _second()
    until = _second()
