from collections.abc import Iterator
from decimal import Decimal
from typing import get_args

from campaigns.forms.actions.base import CharactersForm, ConditionForm
from campaigns.forms.fields import (
    Pick,
    Target,
    amount,
    chips,
    number,
    offer,
    tick,
    words,
    yes_or_no,
)
from campaigns.models import Action
from campaigns.sheets.characters.cards import CharacterSheet
from campaigns.sheets.characters.conditions import ConditionSheet
from rules.body import Body
from rules.common.injuries import WOUND
from rules.facts import fact
from rules.pain.healers import Healers
from rules.pain.orders import Orders, Tends
from rules.pain.settings import PainScores
from rules.parts import State
from rules.step import StepFields
from rules.wording import say

_DUTIES = {tends: say(fact(f"duty.{tends}")) for tends in get_args(Tends)}


class TreatableForm(ConditionForm):
    """Offers what can be treated. Of a group, such as many frostbites, that is the worst."""

    def targets(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        worst = {each.id: each.worst_treatable for each in card.conditions}
        for target, label in super().targets(card):
            yield (worst[target], f"the worst of {label}") if worst[target] else (target, label)


class TreatForm(TreatableForm):
    do, title, verb = "treat", "Treat", "Begin treatment"
    nothing_to_do = "Nobody has anything that a healer could treat just now."
    rows = (("target",), ("healer", "roll"))
    overruling = {"success": ("roll", "ability", "surgery")}

    healer = Pick(label="Healer")
    roll = number("d8", "roll for me")
    ability = number("Ability, in place of the healer’s")
    surgery = yes_or_no("The healer’s own penalty", "Counts for wounds", "Counts", "Does not count")
    success = yes_or_no("Outcome", "As the die falls", "It succeeds", "It fails")

    def prepare(self) -> None:
        super().prepare()
        healers = sorted(self.visibility.bodies(self.party_state), key=self._fitness, reverse=True)
        choices = {
            body.id: f"{self.visibility.name(body.id)} (ability {PainScores.of(body).healing})"
            for body in healers
            if body.alive and not body.scores.foe
        }
        offer(self.fields["healer"], choices)

    def _fitness(self, body: Body) -> tuple[bool, bool, int]:
        free = body.state is State.UP and not Healers.of(self.party_state).work_of(body.id)
        return free, not body.scores.hidden, PainScores.of(body).healing + body.penalty()


class BreakOffForm(ConditionForm):
    do, title, verb = "break_off", "Break off", "Break it off"
    intro = "The treatment counts as a failure, and the healer is free at once."
    nothing_to_do = "No treatment is under way just now."
    rows = (("target",),)


class WoundCareForm(ConditionForm):
    """The cards do the same in one click, but only now."""

    do, title, also = "clean", "Clean, dress", ("dress", "extract")
    nothing_to_do = "No wound needs cleaning or dressing just now."
    rows = (("target",), ("care",))

    care = chips("Care", {"clean": "Clean it", "dress": "Dress it", "extract": "Extract from it"})

    def recall(self, former: Action) -> None:
        super().recall(former)
        self.initial["care"] = former.do

    def suits(self, condition: ConditionSheet) -> bool:
        return any(move in condition.moves for move in (self.do, *self.also))

    def steps(self) -> Iterator[StepFields]:
        return (step | {"do": self.cleaned_data["care"]} for step in super().steps())


class AntidoteForm(ConditionForm):
    do, title, verb = "antidote", "Antidote", "Give the antidote"
    nothing_to_do = "Nobody is poisoned."
    rows = (("target",),)

    factor = amount("Speeds healing by", "the catalog’s factor")

    def describe(self, condition: ConditionSheet) -> str:
        antidote = self.labels.lore(condition.cause).get("antidote") or "no known antidote"
        return f"{condition.name} ({antidote})"

    def step_fields(self) -> StepFields:
        lore = self.labels.lore(Target.split(self.cleaned_data["target"])["target"])
        listed = {"factor": lore["antidote_factor"]} if "antidote_factor" in lore else {}
        return listed | super().step_fields()

    def recall(self, former: Action) -> None:
        """A factor that came from the catalog belongs to its poison, so it is not typed in."""
        super().recall(former)
        step = former.steps[0]
        listed = self.labels.lore(step["target"]).get("antidote_factor")
        if listed and Decimal(step.get("factor", 0)) == listed:
            del self.initial["factor"]

    def kept(self) -> StepFields:
        return {} if "target" in self.changed_data else super().kept()


class HealForm(ConditionForm):
    do, title, verb = "heal", "Heal by magic", "Heal"
    intro = "It acts at once, and counts as a successful treatment."
    rows = (("target",), ("points",))

    points = words("Points", "2 or 1d4+1", required=True, initial="1")

    def targets(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        if any(condition.what == WOUND for condition in card.conditions):
            yield "", "their wounds"
        yield from super().targets(card)

    def suits(self, condition: ConditionSheet) -> bool:
        return condition.healable


class OrderForm(CharactersForm):
    do, title, verb = "order", "Standing order", "Give the order"
    intro = "A healer acts unasked while the clock runs, once for each level of pain."
    rows = (("who",), ("tends",), ("washes",))

    tends = chips("Order", {**{k: v.capitalize() for k, v in _DUTIES.items()}, "": "None"})
    washes = tick("First cleans and dresses wounds, and takes out what is stuck", initial=True)

    def prepare(self) -> None:
        """Begin with the order in force, and have each healer's name say what theirs is."""
        super().prepare()
        given = Orders.of(self.party_state).orders
        orders = {who: given[who] for who in self.candidates if who in given}
        for who, order in orders.items():
            self.candidates[who] += f" ({_DUTIES[order.tends]})"
        offer(self.fields["who"], self.candidates)
        if len(orders) == 1:
            self.initial.setdefault("who", list(orders))
        if chosen := [orders[who] for who in self.initial.get("who", []) if who in orders]:
            self.initial.update(tends=chosen[0].tends, washes=chosen[0].washes)
        if "clean" not in self.campaign.rules.steps:
            del self.fields["washes"]
