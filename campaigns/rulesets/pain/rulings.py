"""The GM has the last word."""

from collections.abc import Iterator

from campaigns.forms.actions.rulings import RemoveForm, RulingForm
from campaigns.forms.fields import number, tick
from campaigns.sheets.characters.cards import CharacterSheet
from campaigns.sheets.characters.conditions import ConditionSheet
from rules.pain.condition import INFECTION
from rules.pain.conditions import Conditions
from rules.pain.survival.track import tracks_of
from rules.parts import State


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


class RemoveOrCureForm(RemoveForm):
    def targets(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        yield from super().targets(card)
        if card.state != State.DEAD and "cure" in card.moves:
            yield INFECTION, "the infection"


class DiagnoseForm(RulingForm):
    do, title, verb = "diagnose", "Diagnosis", "Save"
    nothing_to_do = "Nobody has a disease, a poison or an effect."
    rows = (("target",), ("diagnosed",), ("note",))

    diagnosed = tick("The player knows its name and course", initial=True)

    def suits(self, condition: ConditionSheet) -> bool:
        return condition.what in ("disease", "poison", "condition", "effect")
