"""The forms that every ruleset on the pain scale has: the GM's, and the players'."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from campaigns.forms.actions import Forms
from campaigns.forms.actions.base import ActionForm
from campaigns.forms.asking import AskingForm
from campaigns.forms.fields import Pick, offer
from campaigns.rulesets.pain import care, harm, rulings
from campaigns.sheets.characters.cards import CharacterSheet
from rules.body import Body
from rules.parts import State


def with_pain_forms(wound: type[ActionForm], own: Forms) -> Forms:
    """The shared forms, with a ruleset's form for wounds at their head and its others behind."""
    shared: Forms = {
        "Harm": [
            *(wound, harm.FallForm, harm.DiseaseForm, harm.PoisonForm),
            *(harm.ExposeAtStrengthForm, harm.OtherHarmForm),
        ],
        "Care": [
            *(care.TreatForm, care.BreakOffForm, care.AntidoteForm),
            *(care.HealForm, care.OrderForm),
        ],
        "Party": [],
        "Overrule": [rulings.SetPainForm, rulings.RemoveOrCureForm, rulings.DiagnoseForm],
    }
    taken_over = {do for forms in own.values() for form in forms for do in form.also}
    return {
        group: [*(form for form in forms if form.do not in taken_over), *own.get(group, [])]
        for group, forms in shared.items()
    }


class TreatmentForm(AskingForm, care.TreatableForm):
    do, title, verb = "treat", "Treatment", "Go ahead"
    nothing_to_do = "There is nothing that a healer could treat just now."

    healer = Pick(label="Healer")

    def prepare(self) -> None:
        super().prepare()
        own = self.visibility.own
        unable = {card.id for card in self.cards if card.state != State.UP}
        healers = sorted(self.visibility.bodies(self.party_state), key=self._rank())
        self.healers = {
            body.id: f"{'' if body.id in own else 'Ask '}{self.visibility.name(body.id)}"
            for body in healers
            if body.id not in unable and not body.scores.foe and own & {body.id, self.character}
        }
        offer(self.fields["healer"], self.healers)

    def _rank(self) -> Callable[[Body], tuple[Fraction, bool]]:
        """Put the likeliest to succeed first, by what the player knows, and among equals others."""
        known = self.visibility.as_known(self.party_state)
        patient = known.bodies.get(self.character)
        chances = dict(known.ruleset.advisor.healers(known, patient)) if patient else {}
        return lambda body: (-chances.get(body.id, Fraction()), body.id in self.visibility.own)

    @property
    def obstacle(self) -> str:
        nobody = "Nobody who could give treatment is up. A note in the journal reaches the GM."
        return super().obstacle or ("" if self.healers or self.is_bound else nobody)

    def targets(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        return super().targets(card) if card.id == self.character else iter(())


class WoundReportForm(AskingForm):
    title, verb = "Report a wound", "Report it"


class FallReportForm(AskingForm, harm.FallForm):
    title, verb = "Report a fall", "Report it"

    def prepare(self) -> None:
        super().prepare()
        self.fields["metres"].required = True


class OwnOrderForm(AskingForm, care.OrderForm):
    pass
