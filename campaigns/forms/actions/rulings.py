"""The GM has the last word."""

from collections.abc import Iterator

from campaigns.forms.actions.base import CharactersForm, ConditionForm
from campaigns.forms.fields import number, tick, words
from campaigns.sheets.characters.cards import CharacterSheet
from campaigns.sheets.characters.conditions import ConditionSheet
from rules.parts import State


class RulingForm(ConditionForm):
    def marks(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        if card.state != State.DEAD:
            yield from ((mark.id, f"{mark.name} (permanent)") for mark in card.marks)


class RemoveForm(RulingForm):
    do, title, verb = "remove", "Remove", "Remove"
    intro = "A condition, a wound or a permanent penalty goes, and leaves no mark."
    rows = (("target",), ("note",))

    def suits(self, condition: ConditionSheet) -> bool:
        return True

    def targets(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        yield from super().targets(card)
        yield from self.marks(card)
        if card.state != State.DEAD:
            yield from ((scar.id, f"{scar.name} (scar)") for scar in card.scars)


class MarkForm(CharactersForm):
    do, title, verb = "mark", "Lasting injury", "Record"
    intro = "A lost limb or a permanent penalty. It never heals; strike it with Remove."
    rows = (("who",), ("name", "penalty"), ("feats",), ("mental",))

    name = words("What", "Lost two fingers", required=True)
    penalty = number("Penalty", "0 for none", required=True, initial=1)
    feats = words("Only to these feats", "all feats", max_length=80)
    mental = tick("Its penalty is mental")

    def clean_penalty(self) -> int:
        return abs(int(self.cleaned_data["penalty"]))  # people write a penalty of 1 as -1 too


class NarrowForm(RulingForm):
    do, title = "narrow", "Narrow a penalty"
    rows = (("target",), ("feats",), ("note",))

    feats = words("Only to these feats", "running", max_length=80, help_text="Blank for all again.")

    def suits(self, condition: ConditionSheet) -> bool:
        return condition.pain is not None and condition.count == 1

    def targets(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        yield from super().targets(card)
        yield from self.marks(card)


class ReviveForm(CharactersForm):
    do, title, verb, for_the_dead = "revive", "Bring back", "Bring back to life", True
    intro = "They come back whole, but for scars and permanent penalties."
    rows = (("who",), ("note",))
