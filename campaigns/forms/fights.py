"""Adding foes, saving an attack and ending a fight."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from django import forms

from campaigns.forms.actions import form_for
from campaigns.forms.characters.editing import CharacterForm
from campaigns.forms.fields import PageKeyField, Pick, Who, chips, tick, words
from campaigns.models import Campaign, Disease, Effect, Entry, Poison
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.fights.attacks import AttackDraft
from campaigns.sheets.characters.cards import CharacterSheet
from rules.common.attacks import ANYONE
from rules.parts import State
from rules.settings import Scores
from rules.steps import InvalidStep, read_step

_CATALOGS: dict[str, type[Poison | Disease | Effect]] = {
    "poison": Poison,
    "disease": Disease,
    "effect": Effect,
}
_OF_ONE_BLOW = ("name", "roll", "critical")
_CLEAR, _CAPTIVE, _STAYS = "clear", "captive", "stays"


def carriable_entries(campaign: Campaign) -> dict[str, dict[str, Entry]]:
    """The catalog entries that a blow can carry, by the step that gives them and by their id."""
    return {
        do: {
            entry.pk: entry
            for entry in catalog.objects.usable_in(campaign)
            if entry.suits(campaign)
        }
        for do, catalog in _CATALOGS.items()
        if do in campaign.rules.steps
    }


def carrying(do: str, entry: Entry) -> tuple[dict[str, Any], dict[str, Any]]:
    """The step's `carries` and the attack's lore, for a catalog entry."""
    return {"do": do, **entry.step_fields()}, {
        "carried": {"name": entry.name, "lore": entry.lore()}
    }


class SavedAttackForm(forms.Form):
    """A name, the main fields of the ruleset's own wound form, and what a hit carries."""

    name = words("Attack", "Spear", required=True)

    draft: AttackDraft

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        campaign: Campaign,
        entries: dict[str, dict[str, Entry]],
        **options: Any,
    ) -> None:
        super().__init__(data, initial={"combat": True}, use_required_attribute=False, **options)
        self.campaign, self.entries = campaign, entries
        wound = form_for(campaign.ruleset, "wound")
        assert wound
        shown = (name for row in wound.rows for name in row if name not in _OF_ONE_BLOW)
        self.figures = [name for name in shown if not isinstance(wound.base_fields[name], Who)]
        self.fields |= {name: deepcopy(wound.base_fields[name]) for name in self.figures}
        groups = [
            (f"{do.capitalize()}s", [(f"{do}:{pk}", entry.name) for pk, entry in listed.items()])
            for do, listed in entries.items()
        ]
        if groups:
            self.fields["carries"] = Pick(
                label="A wounding hit carries", required=False, choices=[("", "Nothing"), *groups]
            )

    def has_changed(self) -> bool:
        """Say whether the form is in use. A spare one is, only once something is typed into it."""
        typed = (bound for bound in self if isinstance(bound.field.widget, forms.TextInput))
        return any(bound.data for bound in typed)

    def clean(self) -> None:
        if self.errors:
            return
        entered = {name: self.cleaned_data[name] for name in self.figures}
        fields = {name: value for name, value in entered.items() if value not in (None, "", [])}
        lore = None
        if carried := self.cleaned_data.get("carries"):
            do, _, pk = carried.partition(":")
            fields["carries"], lore = carrying(do, self.entries[do][pk])
        try:
            step = self.campaign.read_step({**fields, "do": "wound", "who": ANYONE})
        except InvalidStep as invalid:
            for path, message in invalid.problems:
                name = (path or "").partition(".")[0]
                self.add_error(name if name in self.fields else None, message)
        else:
            self.draft = AttackDraft(self.cleaned_data["name"], step, lore)


class FoesForm(CharacterForm):
    begin = tick("Begin the fight", initial=True, help_text="A running clock waits until it ends.")

    def __init__(
        self, data: Mapping[str, Any] | None, campaign: Campaign, name: str, scores: Scores
    ) -> None:
        super().__init__(
            data, campaign, as_gm=True, scores=scores, initial={"name": name}, new=True
        )
        del self.fields["player"], self.fields["gm_notes"]


class EndFightForm(forms.Form):
    """What becomes of each living foe. The dead are cleared away."""

    key = PageKeyField()

    def __init__(self, data: Mapping[str, Any] | None, foes: list[CharacterSheet]) -> None:
        super().__init__(data)
        self.dead = [foe for foe in foes if foe.state == State.DEAD]
        self.living = [foe for foe in foes if foe.state != State.DEAD]
        fates = {_CLEAR: "Cleared away", _CAPTIVE: "Captive", _STAYS: "Still a foe"}
        for foe in self.living:
            label, usual = f"{foe.name} ({foe.standing})", _STAYS if foe.hidden else _CLEAR
            self.fields[f"foe-{foe.id}"] = chips(label, fates, initial=usual, required=False)

    def draft(self, ruleset: str) -> ActionDraft:
        """A foe who came after the form was drawn stays."""
        fates = {foe.id: self.cleaned_data[f"foe-{foe.id}"] for foe in self.living}
        fates |= {foe.id: _CLEAR for foe in self.dead}
        step = {
            "do": "end_combat",
            "clears": [who for who, fate in fates.items() if fate == _CLEAR],
            "captives": [who for who, fate in fates.items() if fate == _CAPTIVE],
        }
        return ActionDraft([read_step(ruleset, step)], self.cleaned_data["key"])
