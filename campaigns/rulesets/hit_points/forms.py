"""The GM's forms in Hit Points, and the players' own."""

from collections.abc import Iterator

from django import forms

from campaigns.forms.actions.base import ActionForm, CharactersForm
from campaigns.forms.actions.harm import HeightForm, combat
from campaigns.forms.asking import AskingForm, RestForm
from campaigns.forms.fields import Pick, Who, chips, number, offer, tick, words, yes_or_no
from campaigns.models import Action
from campaigns.sheets.characters.cards import listed_bodies
from rules.parts import State
from rules.quantities.arithmetic import signed
from rules.rulesets.hit_points.steps import first_aid_bonus
from rules.step import StepFields

_SCALES = {"": "In full", "half": "Half", "double": "Double"}


def _critical() -> forms.BooleanField:
    return tick("A critical hit", help_text="At 0 hit points it is two failed death saves.")


class DamageForm(CharactersForm):
    """One roll for all, which each takes in full, by half or doubled."""

    do, title, harmful = "wound", "Damage", True
    rows = (("who",), ("points", "name"), ("half",), ("combat",))

    points = words("Damage", "7 or 8d6", required=True)
    name = words("What", "Sword cut")
    half = Who(label="Half to", required=False, help_text="Dice are rolled once for all.")
    double = Who(label="Double to", required=False)
    critical = _critical()
    combat = combat()

    def prepare(self) -> None:
        super().prepare()
        self.fields["who"].required = False
        for scale in filter(None, _SCALES):
            offer(self.fields[scale], self.candidates)

    def recall(self, former: Action) -> None:
        super().recall(former)
        for scale in _SCALES:
            takers = [step["who"] for step in former.steps if (step.get("scale") or "") == scale]
            self.initial[scale or "who"] = takers

    def kept(self) -> StepFields:
        return {name: value for name, value in super().kept().items() if name != "scale"}

    def steps(self) -> Iterator[StepFields]:
        full, half, double = (self.cleaned_data[name] for name in ("who", "half", "double"))
        if not (full or half or double):
            raise forms.ValidationError({"who": self.fields["who"].error_messages["required"]})
        if set(half) & set(double):
            raise forms.ValidationError({"double": "Choose half or double for each, not both."})
        # An amendment rolls as its action did, or it would get new dice.
        together = {} if self.former else {"together": True}
        scales = (
            dict.fromkeys(full, "") | dict.fromkeys(half, "half") | dict.fromkeys(double, "double")
        )
        for who, scale in scales.items():
            step = {"do": self.do, "who": who, **self.step_fields(), **together}
            yield step | {"scale": scale} if scale else step


class DropForm(HeightForm):
    do, title, harmful = "fall", "Fall", True
    rows = (("who",), ("metres",), ("scale",))

    name = words("What", "Fall")
    scale = chips("They take it", _SCALES)

    def prepare(self) -> None:
        super().prepare()
        self.fields["metres"].required = True


class ExhaustionForm(CharactersForm):
    do, title = "exhaust", "Exhaustion"
    intro = "Each level is −2 on every d20 test, and the sixth kills."
    rows = (("who",), ("levels",), ("note",))

    levels = words("Levels", required=True, initial="1", help_text="−1 takes one off.")

    def recall(self, former: Action) -> None:
        super().recall(former)
        self.initial["levels"] = str(former.steps[0].get("levels", 1))

    def clean_levels(self) -> int:
        levels: int = forms.IntegerField().clean(self.cleaned_data["levels"].replace("−", "-"))
        return levels


class HealingForm(CharactersForm):
    do, title, verb = "magic", "Heal", "Heal"
    rows = (("who",), ("points", "name"))

    points = words("Hit points", "7 or 2d4+2", required=True)
    name = words("By what", "Potion of healing")


class TemporaryForm(CharactersForm):
    do, title, verb = "temporary", "Temporary points", "Give"
    intro = "They do not add up: the higher of old and new is kept."
    rows = (("who",), ("points",))

    points = words("Temporary hit points", "5 or 2d4+4", required=True)


class DyingForm(ActionForm):
    """A form for one who is dying."""

    patient = Pick(label="Who is dying")

    def prepare(self) -> None:
        self.candidates = {
            body.id: self.visibility.name(body.id)
            for body in listed_bodies(self.visibility, self.party_state)
            if self.do in self.visibility.describe(self.party_state, body).moves
        }
        offer(self.fields["patient"], self.candidates)
        asked_for = (who for who in self.initial.get("who", []) if who in self.candidates)
        self.initial["patient"] = next(asked_for, next(iter(self.candidates), None))

    def recall(self, former: Action) -> None:
        super().recall(former)
        self.initial["patient"] = who = former.steps[0]["who"]
        offer(self.fields["patient"], self.candidates | {who: self.visibility.name(who)})

    @property
    def obstacle(self) -> str:
        return (
            "" if self.candidates or self.is_bound or self.former else "Nobody is dying just now."
        )

    def steps(self) -> Iterator[StepFields]:
        return (step | {"who": self.cleaned_data["patient"]} for step in super().steps())

    def field_for(self, path: str | None) -> str | None:
        return "patient" if path == "who" else super().field_for(path)


class DeathSaveForm(DyingForm):
    do, title, verb = "death_save", "Death save", "Save"
    intro = "Outside a fight the clock rolls one each round by itself."
    rows = (("patient",), ("roll",))

    roll = number("d20", "roll for me")


class FirstAidForm(DyingForm):
    do, title, verb = "stabilize", "First aid", "Give first aid"
    rows = (("patient",), ("healer", "roll"))
    overruling = {"success": ("roll",)}

    healer = Pick(label="By")
    roll = number("d20", "roll for me")
    success = yes_or_no("Outcome", "As the die falls", "It succeeds, as with a kit", "It fails")

    def prepare(self) -> None:
        super().prepare()
        able = [body for body in self.visibility.bodies(self.party_state) if body.state is State.UP]
        able.sort(key=lambda body: (not body.scores.of_the_party, -first_aid_bonus(body)))
        name = self.visibility.name
        names = {body.id: f"{name(body.id)} ({signed(first_aid_bonus(body))})" for body in able}
        offer(self.fields["healer"], names)


class ShortRestForm(CharactersForm):
    do, title, verb = "short_rest", "Short rest", "Begin the rest"
    intro = "Hit dice are spent at its end, one at a time, until they are whole."
    rows = (("who",), ("dice",))

    dice = number("Hit dice, at most", required=True, initial=1)


class HitDieForm(CharactersForm):
    do, title, verb = "hit_die", "Hit die", "Spend it"
    intro = "Spend one at once, after a short rest. Their Constitution is added."
    rows = (("who",), ("roll",))

    roll = number("The die showed", "roll for me")


class SetHitPointsForm(CharactersForm):
    do, title, verb = "set_points", "Set hit points", "Set"
    rows = (("who",), ("points",), ("note",))

    points = number("Hit points left", required=True)


class OwnDamageForm(AskingForm, CharactersForm):
    do, title, verb = "wound", "Damage", "Take it"

    points = words("Damage", "7 or 2d6+1", required=True)
    name = words("From what", "Sword cut")
    scale = chips("They take it", _SCALES)
    critical = _critical()
    combat = combat()


class OwnHealingForm(AskingForm, HealingForm):
    pass


class OwnTemporaryForm(AskingForm, TemporaryForm):
    verb = "Take them"


class OwnShortRestForm(AskingForm, ShortRestForm):
    pass


class OwnHitDieForm(AskingForm, HitDieForm):
    pass


class OwnDropForm(AskingForm, DropForm):
    verb = "Take it"


class OwnDeathSaveForm(AskingForm, CharactersForm):
    do, title, verb = "death_save", "Death save", "Save"

    roll = number("d20", "roll for me")

    @property
    def obstacle(self) -> str:
        dying = any(card.id == self.character and self.do in card.moves for card in self.cards)
        return "" if dying or self.is_bound else "They are not dying."


class OwnEffectForm(AskingForm, CharactersForm):
    do, title, verb = "effect", "Effect", "Begin it"

    name = words("What", "Bless", required=True)
    lasts = words("For", "1 minute", required=True)
    tone = chips("It is", {"good": "Good", "bad": "Bad", "neither": "Neither"})
    says = words("What it does", "+1d4 to attacks and saves", max_length=400)


class OwnFirstAidForm(AskingForm, DyingForm):
    """First aid that a player's character gives, to whomever they can see dying."""

    do, title, verb = "stabilize", "First aid", "Give first aid"

    def prepare(self) -> None:
        patient = self.fields["patient"]  # it is no field of the step, so it would be cut
        super().prepare()
        self.fields = {"patient": patient, **self.fields}

    def step_fields(self) -> StepFields:
        return {"healer": self.character}


FORMS = {
    "Harm": [DamageForm, DropForm, ExhaustionForm],
    "Care": [HealingForm, TemporaryForm, DeathSaveForm, FirstAidForm, ShortRestForm, HitDieForm],
    "Overrule": [SetHitPointsForm],
}
ASKING = [
    *(OwnDamageForm, OwnHealingForm, OwnTemporaryForm, OwnDeathSaveForm, OwnFirstAidForm),
    *(OwnShortRestForm, OwnHitDieForm, OwnEffectForm, OwnDropForm, RestForm),
]
