"""A player's forms: the GM's, cut down to what a player may fill in, for one character."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from django import forms

from campaigns.forms.actions import form_for
from campaigns.forms.actions.base import ActionForm, CharactersForm
from campaigns.forms.actions.care import OrderForm, TreatableForm
from campaigns.forms.actions.harm import AttackForm
from campaigns.forms.fields import Pick, chips, number, offer, words
from campaigns.models import Campaign, RequestKind
from campaigns.services.requests.policy import ASKABLE
from campaigns.sheets.characters.cards import CharacterSheet
from rules.parts import State
from rules.rulesets import RULESETS


class AskingForm(ActionForm):
    @property
    def character(self) -> str:
        who: str = self.initial["who"][0]
        return who

    def prepare(self) -> None:
        super().prepare()
        kept = {"key", "who", "name", *ASKABLE[self.do][1]}
        self.fields = {name: field for name, field in self.fields.items() if name in kept}
        self.fields["note"] = words("Remark", max_length=500, help_text="It goes in the journal.")
        if "who" in self.fields:
            self.fields["who"].widget = forms.MultipleHiddenInput()
        if isinstance(self, AttackForm):
            self.fields[self.force].required = True


class TreatmentForm(AskingForm, TreatableForm):
    do, title, verb = "treat", "Treatment", "Go ahead"
    nothing_to_do = "There is nothing that a healer could treat just now."

    healer = Pick(label="Healer")

    def prepare(self) -> None:
        super().prepare()
        own = self.visibility.own
        unable = {card.id for card in self.cards if card.state != State.UP}
        healers = sorted(self.visibility.bodies(self.party_state), key=lambda body: body.id in own)
        self.healers = {
            body.id: f"{'' if body.id in own else 'Ask '}{self.visibility.name(body.id)}"
            for body in healers
            if body.id not in unable and own & {body.id, self.character}
        }
        offer(self.fields["healer"], self.healers)

    @property
    def obstacle(self) -> str:
        nobody = "Nobody who could give treatment is up. A note in the journal reaches the GM."
        return super().obstacle or ("" if self.healers or self.is_bound else nobody)

    def targets(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        return super().targets(card) if card.id == self.character else iter(())


class RestForm(AskingForm, CharactersForm):
    do, title, verb = "set", "Rest", "Settle down"
    intro = "It lasts until the GM or the party’s routine moves them on."

    exertion = chips("They", {"rest": "Rest", "sleep": "Sleep"})


class SpendForm(AskingForm, CharactersForm):
    do, title, verb = "stamina", "Stamina", "Spend"

    kind = chips("It is", {"used": "Used (standard)", "burnt": "Burnt (critical)"})
    points = number("Points", required=True, min_value=1)


class OwnOrderForm(AskingForm, OrderForm):
    pass


@cache
def asking_forms(ruleset: str) -> dict[str, type[AskingForm]]:
    reports = (_report(ruleset, do) for do in ("wound", "fall"))
    every: list[type[AskingForm]] = [TreatmentForm, RestForm, SpendForm, *reports, OwnOrderForm]
    return {form.do: form for form in every if form.do in RULESETS[ruleset].steps}


def _report(ruleset: str, do: str) -> type[AskingForm]:
    gms = form_for(ruleset, do)
    assert gms is not None
    return type(gms.__name__, (AskingForm, gms), {"title": f"Report a {do}", "verb": "Report it"})


class AtOnceForm(forms.Form):
    applied_at_once = forms.MultipleChoiceField(
        label="Without waiting for a GM, players may",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: Mapping[str, Any] | None, campaign: Campaign) -> None:
        super().__init__(data, initial={"applied_at_once": campaign.applied_at_once})
        known = campaign.rules.steps
        absent = {kind for do, (kind, _) in ASKABLE.items() if do not in known}
        absent -= {kind for do, (kind, _) in ASKABLE.items() if do in known}
        choices = {kind.value: kind.label for kind in RequestKind if kind not in absent}
        offer(self.fields["applied_at_once"], choices)


class DeclineForm(forms.Form):
    reason = forms.CharField(required=False, max_length=200)
