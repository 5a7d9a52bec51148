from collections.abc import Iterator

from django import forms

from campaigns.forms.actions.base import CharactersForm
from campaigns.forms.actions.harm import combat
from campaigns.forms.asking import RestForm
from campaigns.forms.fields import Target, number, offer, one_of, words
from campaigns.models import Action
from campaigns.rulesets.pain.care import WoundCareForm
from campaigns.rulesets.pain.forms import (
    FallReportForm,
    OwnOrderForm,
    TreatmentForm,
    WoundReportForm,
    with_pain_forms,
)
from campaigns.rulesets.pain.harm import mending, tags
from rules.step import StepFields


class PointWoundForm(CharactersForm):
    do, title, harmful = "wound", "Wound", True
    rows = (("who",), ("name", "kind"), ("points",), ("tags",), ("combat",))

    name = words("What", "Sword cut")
    kind = one_of("Kind", {"open": "Open (can fester)", "closed": "Closed (a bruise)"})
    points = words("Damage", "4 or 2d6+1", required=True)
    tags = tags()
    combat = combat()
    mending = mending("It does not fester: enter the points that it still costs.")


class MagicForm(CharactersForm):
    """Magic that restores points to several at once, or eases one condition as in every ruleset."""

    do, title, verb, also = "magic", "Heal by magic", "Heal", ("heal",)
    intro = "Magic heals whatever the infection, and leaves no scar."
    rows = (("who",), ("target",), ("points", "over"))

    target = Target(label="What", required=False)
    points = words("Points", "6 or 2d4+2", required=True)
    over = words("Over", "at once")

    def prepare(self) -> None:
        super().prepare()
        self.fields["who"].required = False
        self._targets = {"": "The points that they have lost"} | {
            Target.join(card.id, condition.id): f"{card.name}: {condition.name}"
            for card in self.cards
            for condition in card.conditions
            if condition.healable
        }
        offer(self.fields["target"], self._targets)

    def recall(self, former: Action) -> None:
        super().recall(former)
        who, target = former.steps[0]["who"], former.steps[0].get("target")
        self.initial["target"] = chosen = Target.join(who, target) if target else ""
        self._targets.setdefault(chosen, f"{self.visibility.name(who)}: as entered")
        offer(self.fields["target"], self._targets)

    def steps(self) -> Iterator[StepFields]:
        entered = self.cleaned_data
        if not entered["target"]:
            if not entered["who"]:
                raise forms.ValidationError({"who": self.fields["who"].error_messages["required"]})
            # Both restore points alike, so an amendment leaves it the step that it was.
            same = {"do": self.former.do} if self.former and not entered["over"] else {}
            yield from (step | same for step in super().steps())
            return
        patient = Target.split(entered["target"])
        if set(entered["who"]) - {patient["who"]}:
            raise forms.ValidationError({"who": "That condition is another’s. Tick only them."})
        if entered["over"]:
            raise forms.ValidationError({"over": "A condition is healed at once. Clear this."})
        yield {"do": "heal", "points": entered["points"], **patient}


class CureForm(CharactersForm):
    do, title, verb = "cure", "Cure infection", "Cure"
    intro = "For when a healer has succeeded."
    rows = (("who",), ("levels",))

    levels = number("Levels", "all of it")


class SetPointsForm(CharactersForm):
    do, title, verb = "set_points", "Set points", "Set"
    rows = (("who",), ("points",), ("note",))

    points = number("Points left", required=True)


class PointReportForm(WoundReportForm, PointWoundForm):
    pass


FORMS = with_pain_forms(
    PointWoundForm, {"Care": [WoundCareForm, MagicForm, CureForm], "Overrule": [SetPointsForm]}
)
ASKING = [TreatmentForm, RestForm, PointReportForm, FallReportForm, OwnOrderForm]
