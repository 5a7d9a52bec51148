from typing import Any, ClassVar

from django import forms

from campaigns.forms.actions.base import CharactersForm
from campaigns.forms.actions.harm import ExposeForm, HeightForm
from campaigns.forms.fields import Pick, amount, number, offer, one_of, tick, words
from campaigns.models import Action, Disease, Poison
from rules.pain.falls import LANDINGS
from rules.step import StepFields

TAGS = {
    "dirty": "dirty",
    "bite": "bite",
    "claw": "claw",
    "puncture": "puncture",
    "foreign_body": "stuck in",
}
_AS_ENTERED = "as-entered"
_OVERRULING = ("strength", "delay")
_LANDINGS = "; ".join(f"{landing}: {absorbs}" for landing, absorbs in LANDINGS.items())


def tags() -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(
        label="Risk of infection", choices=TAGS, widget=widget, required=False
    )


def mending(effect: str) -> forms.BooleanField:
    return tick("They already have it, and it has been treated", help_text=effect)


class AttackForm(CharactersForm):
    harmful = True
    # Where the rules' complaint that the attack has no force belongs.
    force: ClassVar[str] = "strength"
    overruling = {
        "pain": ("strength", "metres", "slope", "absorb", "roll", "difficulty", "randomness")
    }

    roll = number("d8", "roll for me")
    pain = number("Pain, in place of the attack", "0 to 6")
    difficulty = number("Difficulty, in place of their score")
    randomness = one_of(
        "Die",
        {
            "": "As the rules have it",
            "health": "Usual: −1 on 1 and 2, +1 on 8",
            "even": "Even: −1 on 1 and 2, +1 on 7 and 8",
            "none": "None: exactly dosed",
        },
    )

    def field_for(self, path: str | None) -> str | None:
        had_already = any(self.cleaned_data.get(name) for name in ("begun", "mending"))
        return super().field_for(path or ("pain" if had_already else self.force))


class AfflictionForm(AttackForm):
    field_order = ["begun", "mending", "pain"]

    begun = tick("They already have it, untreated", help_text="It is at its peak: enter that pain.")
    mending = mending("It only heals from here: enter its pain now.")


class FallForm(HeightForm, AttackForm):
    do, title, force = "fall", "Fall", "metres"
    rows = (("who",), ("metres", "roll"), ("slope", "kind"), ("absorb",))

    name = words("What", "Fall")
    slope = one_of(
        "Down",
        {
            "": "A drop",
            "rough": "A rough slope",
            "smooth": "A smooth slope",
            "smooth_stop": "A slide to a hard stop",
        },
    )
    kind = one_of("Onto", {"closed": "Flat ground", "open": "Stakes or sharp rocks"})
    absorb = number("The landing absorbs", "0", help_text=f"{_LANDINGS.capitalize()}.")


class CatalogForm(AfflictionForm):
    catalog: ClassVar[type[Disease | Poison]]

    entry = Pick(label="What")
    diagnosed = tick("They know what it is", help_text="Otherwise they see only its symptoms.")
    strength = number("Strength, in place of the catalog’s")
    delay = words("Delay, in place of the catalog’s", "0, 3 hours or 1d4 days")

    def prepare(self) -> None:
        super().prepare()
        self.entries = {each.pk: each for each in self.catalog.objects.usable_in(self.campaign)}
        choices = {pk: self.describe(entry) for pk, entry in self.entries.items()}
        offer(self.fields["entry"], {"": "Choose from the catalog", **choices})

    def describe(self, entry: Any) -> str:
        return f"{entry.name} (strength {entry.strength})"

    def recall(self, former: Action) -> None:
        """Fill the form in from an earlier action.

        The catalog may have changed since, so the figures copied then are a choice too.
        """
        super().recall(former)
        field: Any = self.fields["entry"]
        field.choices = [(_AS_ENTERED, f"{former.name} (as entered)".strip()), *field.choices[1:]]
        self.initial["entry"] = _AS_ENTERED
        for name in _OVERRULING:
            self.fields[name].widget.attrs["placeholder"] = self.initial.pop(name, "")

    def kept(self) -> StepFields:
        return {} if "entry" in self.changed_data else super().kept()

    def step_fields(self) -> StepFields:
        entry = self.entries.get(self.cleaned_data["entry"])
        return (entry.step_fields() if entry else {}) | super().step_fields()

    def name_and_lore(self) -> tuple[str, dict[str, Any] | None]:
        if self.cleaned_data["entry"] == _AS_ENTERED:
            return super().name_and_lore()
        entry = self.entries[self.cleaned_data["entry"]]
        return entry.name, entry.lore()


class DiseaseForm(CatalogForm):
    do, title, catalog = "disease", "Disease", Disease
    rows = (("who",), ("entry",), ("roll",), ("diagnosed",))


class PoisonForm(CatalogForm):
    do, title, catalog = "poison", "Poison", Poison
    rows = (("who",), ("entry",), ("doses", "roll"), ("diagnosed",))

    doses = amount("Doses", "1")

    def describe(self, entry: Poison) -> str:
        return f"{entry.name} (strength {entry.strength}; {entry.routes or 'any route'})"


class ExposeAtStrengthForm(ExposeForm):
    intro = "It attacks again and again until they are in shelter, or its time is up."
    rows = (("who",), ("type", "strength"), ("lasts",))

    strength = number(
        "Strength", required=True, initial=4, help_text="4 in arctic cold or fierce sun"
    )


class OtherHarmForm(AfflictionForm):
    do, title, force = "condition", "Other", "pain"
    intro = "Any harm that the rules do not list."
    rows = (("who",), ("name", "pain"), ("healing", "progression"), ("mental",))

    name = words("What", "A curse", required=True)
    pain = number("Pain", "0 to 6")
    healing = words("Heals a point in", "never")
    progression = words("Worsens a point in", "never")
    mental = tick("Its penalty is mental")
    strength = number("Strength, to roll it against health")
    delay = words("Begins after", "at once")
    buildup = words("Builds up a point in", "at once")
    diagnosed = tick("They know what it is", initial=True)
