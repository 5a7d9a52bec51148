"""Forms for what a player's page does in one click, so that a command fills them like the rest."""

from collections.abc import Iterator
from functools import cache

from campaigns.forms.actions.base import ActionForm, CharactersForm, ConditionForm
from campaigns.forms.asking import AskingForm, asking_forms
from campaigns.profiles import askable_in
from campaigns.sheets.characters.buttons import move_buttons
from campaigns.sheets.characters.cards import CharacterSheet
from campaigns.sheets.characters.conditions import ConditionSheet


class OwnMoveForm(AskingForm, CharactersForm):
    """A step that names only their character."""


class OwnConditionForm(AskingForm, ConditionForm):
    """A step on a condition of their character's, or on one that their character is treating."""

    nothing_to_do = "There is nothing to do that to just now."

    def targets(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        if not askable_in(self.campaign.ruleset)[self.do].doer:
            yield from super().targets(card) if card.id == self.character else ()
            return
        work = next(each.treating for each in self.cards if each.id == self.character)
        if work and work.patient == card.id:
            yield work.target, "the treatment under way"

    def suits(self, condition: ConditionSheet) -> bool:
        only_good = askable_in(self.campaign.ruleset)[self.do].only_good
        return condition.tone == "good" if only_good else super().suits(condition)


@cache
def players_forms(ruleset: str) -> dict[str, type[ActionForm]]:
    """Give a form for everything that a player may ask for."""
    forms: dict[str, type[ActionForm]] = {**asking_forms(ruleset)}
    for do in [do for do in askable_in(ruleset) if do not in forms]:
        button = move_buttons(ruleset)[do]
        base = OwnConditionForm if button.takes_target else OwnMoveForm
        forms[do] = type(base.__name__, (base,), {"do": do, "title": button.label})
    return forms
