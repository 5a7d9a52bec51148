from collections.abc import Mapping
from typing import Any

from django import forms
from pydantic import ValidationError

from campaigns.forms.fields import PageKeyField
from campaigns.models import Campaign
from campaigns.sheets import house_rules as words
from rules.actions import explain
from rules.house_rules import HouseRules
from rules.pain.scale import NAMES

_TIMES = "treatment_times"


class HouseRulesForm(forms.Form):
    """Its fields set no limits of their own: `HouseRules` judges what is typed."""

    key = PageKeyField()
    # What the page showed, so that saving does not undo what another GM has changed since.
    shown = forms.CharField(widget=forms.HiddenInput, error_messages=key.error_messages)

    def __init__(self, data: Mapping[str, Any] | None, *, campaign: Campaign) -> None:
        super().__init__(data)
        rules = words.rules_in_force(campaign)
        self.initial["shown"] = rules.model_dump_json()
        self.options = words.options(campaign, rules)
        self.times = [f"{_TIMES}_{pain}" for pain in range(len(rules.treatment_times))]
        self.changes: dict[str, Any] = {}
        for option in self.options:
            if option.name != _TIMES:
                self.fields[option.name] = _field(option, getattr(rules, option.name))
        for name, label, seconds in zip(self.times, NAMES, rules.treatment_times, strict=False):
            initial = words.as_typed(name, seconds)
            self.fields[name] = forms.CharField(label=label.capitalize(), initial=initial)

    def clean_shown(self) -> HouseRules:
        try:
            return HouseRules.model_validate_json(self.cleaned_data["shown"])
        except ValidationError:
            raise forms.ValidationError(self.fields["key"].error_messages["invalid"]) from None

    def clean(self) -> None:
        if self.errors:
            return
        entered = self.cleaned_data
        typed = {each.name: entered.get(each.name) for each in self.options}
        typed[_TIMES] = [entered[name] for name in self.times]
        try:
            rules = HouseRules.model_validate(typed)
        except ValidationError as error:
            for path, message in explain(error):
                if path != _TIMES:  # the list is only short of the times that are at fault
                    self.add_error(path and path.replace(".", "_"), message)
            return
        shown = entered["shown"]
        changed = {name for name in typed if getattr(rules, name) != getattr(shown, name)}
        self.changes = rules.model_dump(mode="json", include=changed)


def _field(option: words.Option, value: Any) -> forms.Field:
    common: dict[str, Any] = {
        "label": option.label,
        "initial": words.as_typed(option.name, value),
        "help_text": f"{option.sentence} Default: {option.default}.",
    }
    if choices := option.choices:
        return forms.ChoiceField(choices=list(choices.items()), widget=forms.RadioSelect, **common)
    if option.name in words.NUMBERS:
        return (forms.IntegerField if isinstance(value, int) else forms.DecimalField)(**common)
    return forms.CharField(**common)
