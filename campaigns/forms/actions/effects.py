"""Giving an effect: typed in, or from the catalog."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, ClassVar

from django import forms

from campaigns.forms.actions.base import CharactersForm
from campaigns.forms.fields import Pick, number, offer, one_of, tick, words, yes_or_no
from campaigns.models import Action, Effect
from campaigns.models.effect import Category, FirstSave, KnownTo, SaveAbility, Tone, idle_fields
from campaigns.models.stage_text import StageText, read_stages, write_stages
from rules.common.effects.terms import EffectTerms
from rules.quantities.dice_text import read_delay
from rules.step import StepFields

_POINTS = ("damage", "repeat_damage", "repeat_healing")
_SIGNS_OF_HARM = {"save", "damage", "repeat_damage", "level", "down", "stages", "no_rest"}
_USUAL = {"": "As usual"}


class CatalogEffectForm(CharactersForm):
    """What is typed here overrules the chosen entry's figures."""

    category: ClassVar[Category | None] = None

    entry = Pick(label="What")
    roll = number("d20 for the first save", "roll for me")
    save = number("Save against")
    bonus = number("Save bonus, in place of theirs")
    delay = words("Takes hold after", "3 hours or 1d4 days")
    known_to = one_of("Known to", _USUAL | dict(KnownTo.choices))
    diagnosed = yes_or_no("They know what it is", "As usual", "Yes", "No: only its symptoms")

    def prepare(self) -> None:
        super().prepare()
        usable = Effect.objects.usable_in(self.campaign)
        listed = usable.filter(category=self.category) if self.category else usable
        self.entries = {each.pk: each for each in listed if each.suits(self.campaign)}
        self.offer_entries()

    def offer_entries(self) -> None:
        choices = {pk: _describe(entry) for pk, entry in self.entries.items()}
        offer(self.fields["entry"], {"": "Choose from the catalog", **choices})

    @property
    def chosen(self) -> Effect | None:
        return self.entries.get(self.cleaned_data.get("entry", ""))

    def step_fields(self) -> StepFields:
        """A box that was left unticked overrules nothing."""
        known = EffectTerms.model_fields.keys() - {"who"}
        typed = {
            name: value
            for name, value in self.cleaned_data.items()
            if name in known and value not in (None, "", [])
            if value or type(self.fields[name]) is not forms.BooleanField
        }
        return (self.chosen.step_fields() if self.chosen else {}) | typed

    def steps_for_each(self) -> Iterator[StepFields]:
        yield {"do": "effect", **self.step_fields()}

    def name_and_lore(self) -> tuple[str, dict[str, Any] | None]:
        if self.chosen:
            return self.cleaned_data.get("name") or self.chosen.name, self.chosen.lore()
        return super().name_and_lore()


def _describe(entry: Effect) -> str:
    save = "" if entry.difficulty is None else f"{entry.ability} {entry.difficulty}"
    details = "; ".join(filter(None, [save, entry.routes, entry.lasts]))
    return f"{entry.name} ({details})" if details else entry.name


class DiseaseEffectForm(CatalogEffectForm):
    """The disease form for a ruleset whose diseases are effects."""

    do, title, category, harmful = "disease", "Disease", Category.DISEASE, True
    rows = (("who",), ("entry",), ("roll", "diagnosed"))


class PoisonEffectForm(DiseaseEffectForm):
    do, title, category = "poison", "Poison", Category.POISON


class EffectForm(CatalogEffectForm):
    do, title, verb = "effect", "Effect", "Give it"
    rows = (("who",), ("name", "lasts"), ("entry",))

    name = words("What", "Bless")
    lasts = words("For how long", "10 rounds")
    entry = Pick(label="Or from the catalog", required=False)
    says = words("What it does", "+1d4 on attacks", max_length=400)
    tone = one_of("It is", {"": "Bad if it harms, else neither"} | dict(Tone.choices))
    symptoms = words("Symptoms", max_length=200)
    ability = one_of("Save with", _USUAL | dict(SaveAbility.choices))
    first = one_of("A first save", _USUAL | dict(FirstSave.choices))
    damage = words("Damage as it takes hold", "2d6")
    level = number("Level while it lasts", "0 to 6")
    mental = tick("Its penalty is mental")
    down = tick("They are down while it lasts")
    wakes = tick("Damage gets them up")
    no_rest = tick("It spoils a long rest")
    every = words("Acts again every", "1 hour")
    repeat_save = number("Later saves against", "the same")
    successes = number("Saves that take it back a stage", "1")
    repeat_damage = words("Damage when a later save fails")
    repeat_healing = words("Healing each time")
    stages = forms.CharField(
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 3, "placeholder": "Feverish [level 2, down, damage 1d4]"}),
        help_text="One to a line, in place of what it does, its level and being down.",
    )

    field_order = [
        *("says", "tone", "known_to", "diagnosed", "symptoms", "delay", "save", "ability"),
        *("first", "roll", "bonus"),
    ]

    def prepare(self) -> None:
        super().prepare()
        if not Effect(damage="1").suits(self.campaign):
            for name in _POINTS:
                del self.fields[name]
        if "long_rest" not in self.campaign.rules.house_rules.model_fields:
            del self.fields["no_rest"]

    def offer_entries(self) -> None:
        groups = [
            (
                category.label,
                [(pk, _describe(e)) for pk, e in self.entries.items() if e.category == category],
            )
            for category in Category
        ]
        field: Any = self.fields["entry"]
        field.choices = [("", "None"), *(group for group in groups if group[1])]

    def recall(self, former: Action) -> None:
        """Fill the form in from an earlier action.

        Every figure that an entry gave has a field here, so the entry itself is not offered.
        """
        super().recall(former)
        del self.fields["entry"]
        stages = (StageText.of(each) for each in self.initial.get("stages", []))
        self.initial["stages"] = write_stages(list(stages))
        self.initial["tone"] = former.read_steps(self.campaign.ruleset)[0].model_dump()["tone"]
        self.initial["symptoms"] = (former.lore or {}).get("symptoms", "")

    def clean_stages(self) -> list[StepFields]:
        try:
            return [stage.step_fields() for stage in read_stages(self.cleaned_data["stages"])]
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        if not self.errors:
            self._split_name()
            self._refuse_idle_fields()
        super().clean()

    def step_fields(self) -> StepFields:
        given = super().step_fields()
        harmless = not (self.chosen or given.keys() & _SIGNS_OF_HARM)
        return {"tone": Tone.NEITHER.value} | given if harmless else given

    def name_and_lore(self) -> tuple[str, dict[str, Any] | None]:
        name, lore = super().name_and_lore()
        if "symptoms" in self.changed_data:
            return name, (lore or {}) | {"symptoms": self.cleaned_data["symptoms"]}
        return name, lore

    def _split_name(self) -> None:
        """Take “Bless, 10 rounds” as a name and how long."""
        name, _, span = self.cleaned_data["name"].rpartition(",")
        if name.strip() and not (self.former or self.cleaned_data["lasts"]):
            with suppress(ValueError):
                if read_delay(span, self.campaign.units).highest:
                    self.cleaned_data |= {"name": name.strip(), "lasts": span.strip()}

    def _refuse_idle_fields(self) -> None:
        if not (self.cleaned_data["name"] or self.chosen):
            self.add_error("name", "Name it, or choose one from the catalog.")
        idle = idle_fields(self.step_fields())
        # The API takes idle fields, and they must not keep such an action from being amended.
        entered = idle_fields(self.former.steps[0]) if self.former else {}
        for name in idle.keys() - entered.keys():
            self.add_error(self.field_for(name), idle[name])
