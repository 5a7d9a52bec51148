from collections.abc import Mapping
from typing import Any

from django import forms
from pydantic import ValidationError

from campaigns.forms.fields import PageKeyField
from campaigns.models import Campaign
from campaigns.profiles import profile_of
from campaigns.sheets.campaign.house_rules import Option, options, rules_in_force, typed_value
from rules.settings import HouseRules
from rules.steps import explain


class HouseRulesForm(forms.Form):
    """The form of a campaign's house rules.

    Its fields set no limits of their own: `HouseRules` judges what is typed.
    """

    key = PageKeyField()
    # What the page showed, so that saving does not undo what another GM has changed since.
    shown = forms.CharField(widget=forms.HiddenInput, error_messages=key.error_messages)

    def __init__(
        self, data: Mapping[str, Any] | None, *, campaign: Campaign, preset: str = ""
    ) -> None:
        """Give it a field for each rule.

        With a `preset`, the fields begin with its values in place of those in force.
        """
        super().__init__(data)
        rules = rules_in_force(campaign)
        self.initial["shown"] = rules.model_dump_json()
        self.options = options(campaign, rules)
        self.presets = profile_of(campaign.ruleset).rule_presets
        if preset in self.presets:
            rules = rules.model_validate({**rules.model_dump(), **self.presets[preset][1]})
        self.kind, self.units = type(rules), campaign.units
        self.changes: dict[str, Any] = {}
        # A rule that is a list, such as a time for each level of pain, has a field for each place.
        self.lists: dict[str, list[str]] = {}
        for option in self.options:
            value = getattr(rules, option.name)
            if not isinstance(value, tuple):
                self.fields[option.name] = _field(
                    option, value, typed_value(rules, option.name, value)
                )
                continue
            self.lists[option.name] = [f"{option.name}_{place}" for place in range(len(value))]
            places = profile_of(campaign.ruleset).rule_places[option.name]
            for name, label, each in zip(self.lists[option.name], places, value, strict=False):
                initial = typed_value(rules, option.name, each)
                self.fields[name] = forms.CharField(label=label.capitalize(), initial=initial)

    def clean_shown(self) -> HouseRules:
        try:
            return self.kind.model_validate_json(self.cleaned_data["shown"])
        except ValidationError:
            raise forms.ValidationError(self.fields["key"].error_messages["invalid"]) from None

    def clean(self) -> None:
        if self.errors:
            return
        entered = self.cleaned_data
        typed = {each.name: entered.get(each.name) for each in self.options}
        typed |= {rule: [entered[name] for name in names] for rule, names in self.lists.items()}
        try:
            rules = self.kind.model_validate(typed, context=self.units)
        except ValidationError as error:
            for path, message in explain(error):
                if path not in self.lists:  # the list is only short of the times that are at fault
                    self.add_error(path and path.replace(".", "_"), message)
            return
        shown = entered["shown"]
        changed = {name for name in typed if getattr(rules, name) != getattr(shown, name)}
        self.changes = rules.model_dump(mode="json", include=changed)


def _field(option: Option, value: Any, typed: str) -> forms.Field:
    common: dict[str, Any] = {
        "label": option.label,
        "initial": typed,
        "help_text": f"{option.sentence} Default: {option.default}.",
    }
    if choices := option.choices:
        return forms.ChoiceField(choices=list(choices.items()), widget=forms.RadioSelect, **common)
    if not isinstance(value, str) and typed == str(value):
        return (forms.IntegerField if isinstance(value, int) else forms.DecimalField)(**common)
    return forms.CharField(**common)
