"""The GM has the last word."""

from collections.abc import Iterator

from campaigns.forms.actions.base import CharactersForm, ConditionForm
from campaigns.forms.fields import number, tick, words
from campaigns.sheets.characters.cards import CharacterSheet
from campaigns.sheets.characters.conditions import ConditionSheet
from rules.pain.condition import INFECTION
from rules.pain.conditions import Conditions
from rules.pain.survival.track import tracks_of
from rules.parts import State


class RulingForm(ConditionForm):
    def marks(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        if card.state != State.DEAD:
            yield from ((mark.id, f"{mark.name} (permanent)") for mark in card.marks)


class SetPainForm(RulingForm):
    do, title, verb = "set_pain", "Set pain", "Set"
    nothing_to_do = "Add a character first."
    rows = (("target",), ("pain",), ("note",))

    pain = number("Pain", "0 to 6", required=True)

    def targets(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        body = self.party_state.bodies[card.id]
        if body.alive:
            for condition in Conditions.of(body).conditions:
                name = self.labels.harm(condition.what, condition.cause)
                yield (
                    condition.id,
                    f"{name} (now {condition.pain if condition.begun else 'not begun'})",
                )
            yield from (
                (track.name, f"{track.name} (now {track.pain})") for track in tracks_of(body)
            )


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
            if "cure" in card.moves:
                yield INFECTION, "the infection"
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


class DiagnoseForm(RulingForm):
    do, title, verb = "diagnose", "Diagnosis", "Save"
    nothing_to_do = "Nobody has a disease or a poison."
    rows = (("target",), ("diagnosed",), ("note",))

    diagnosed = tick("The player knows its name and course", initial=True)

    def suits(self, condition: ConditionSheet) -> bool:
        return condition.what in ("disease", "poison", "condition")


class ReviveForm(CharactersForm):
    do, title, verb, for_the_dead = "revive", "Bring back", "Bring back to life", True
    intro = "They come back whole, but for scars and permanent penalties."
    rows = (("who",), ("note",))
