"""A player's forms: the GM's, cut down to what a player may fill in, for one character."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.actions.base import ActionForm, CharactersForm
from campaigns.forms.fields import chips, offer, words
from campaigns.models import Campaign, RequestKind
from campaigns.profiles import BLOW, askable_in, site_module


class AskingForm(ActionForm):
    @property
    def character(self) -> str:
        who: str = self.initial["who"][0]
        return who

    def prepare(self) -> None:
        super().prepare()
        kept = {"key", "who", "name", *askable_in(self.campaign.ruleset)[self.do].fields}
        self.fields = {name: field for name, field in self.fields.items() if name in kept}
        self.fields["note"] = words("Remark", max_length=500, help_text="It goes in the journal.")
        if "who" in self.fields:
            self.fields["who"].widget = forms.MultipleHiddenInput()


class RestForm(AskingForm, CharactersForm):
    do, title, verb = "set", "Rest", "Settle down"
    intro = "It lasts until the GM or the party’s routine moves them on."

    exertion = chips("They", {"rest": "Rest", "sleep": "Sleep"})


def asking_forms(ruleset: str) -> dict[str, type[AskingForm]]:
    every: list[type[AskingForm]] = site_module(ruleset, "forms").ASKING
    return {form.do: form for form in every}


class AtOnceForm(forms.Form):
    applied_at_once = forms.MultipleChoiceField(
        label="Without waiting for a GM, players may",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: Mapping[str, Any] | None, campaign: Campaign) -> None:
        super().__init__(data, initial={"applied_at_once": campaign.applied_at_once})
        askable = [*askable_in(campaign.ruleset).values(), BLOW]
        kinds = {kind for each in askable for kind in each.kinds}
        choices = {kind.value: kind.label for kind in RequestKind if kind in kinds}
        offer(self.fields["applied_at_once"], choices)


class DeclineForm(forms.Form):
    reason = forms.CharField(required=False, max_length=200)
