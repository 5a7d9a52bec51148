"""An effect in a catalog. Its columns are named as the rules name an effect's fields."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import catalog_text
from campaigns.models.campaign import Campaign
from campaigns.models.catalog import Entry, EntryQuerySet, between, text_field
from campaigns.models.stage_text import read_stages, validate_stages, write_stages
from rules.common.effects.steps import GiveEffect
from rules.rulesets import RULESETS
from rules.steps import InvalidStep, read_step

_COPIED_AS_THEY_ARE = (
    *("says", "tone", "known_to", "diagnosed", "delay", "lasts", "ability", "first"),
    *("repeat_save", "damage", "every", "repeat_damage", "repeat_healing", "successes"),
    *("level", "down", "mental", "wakes", "no_rest", "contagion", "immunity"),
)


class Category(models.TextChoices):
    GENERAL = "general"
    CONDITION = "condition"
    DISEASE = "disease"
    POISON = "poison"


class Tone(models.TextChoices):
    BAD = "bad"
    GOOD = "good"
    NEITHER = "neither"


class KnownTo(models.TextChoices):
    BEARER = "bearer", "Its bearer"
    PARTY = "party", "The party"
    GM = "gm", "The GMs alone"


class SaveAbility(models.TextChoices):
    CON = "con", "Constitution"
    STR = "str", "Strength"
    DEX = "dex", "Dexterity"
    INT = "int", "Intelligence"
    WIS = "wis", "Wisdom"
    CHA = "cha", "Charisma"


class FirstSave(models.TextChoices):
    AVOIDS = "avoids", "Avoids it"
    HALVES = "halves", "Halves its damage"
    NONE = "none", "Is not rolled"


def ruleset_titles() -> dict[str, str]:
    return {name: ruleset.title for name, ruleset in RULESETS.items()}


def idle_fields(given: dict[str, Any]) -> dict[str, str]:
    """Find the fields of an effect that would never do anything, each with what to do about it."""
    faults: dict[str, str] = {}
    if "stages" in given:
        advice = "Stages take the place of this. Put it in a stage, or clear it."
        faults |= {name: advice for name in ("says", "level", "down") if name in given}
    if "every" not in given:
        advice = "This counts only at a beat. Say how often it acts again, or clear it."
        repeated = ("repeat_save", "repeat_damage", "repeat_healing")
        faults |= {name: advice for name in repeated if name in given}
    return faults


def _one_of(choices: type[models.TextChoices], verbose_name: str | None = None) -> Any:
    first = choices.values[0]
    return models.CharField(verbose_name, max_length=10, choices=choices.choices, default=first)


def _figure(least: int, most: int, verbose_name: str | None = None) -> Any:
    checks = between(least, most)
    return models.SmallIntegerField(verbose_name, null=True, blank=True, validators=checks)


class Effect(Entry):
    action = GiveEffect

    category: str = _one_of(Category)
    ruleset = models.CharField(max_length=30, choices=ruleset_titles, blank=True)
    says: str = text_field(length=400, blank=True)
    tone: str = _one_of(Tone)
    known_to: str = _one_of(KnownTo)
    diagnosed = models.BooleanField(default=True)
    lasts: str = text_field(catalog_text.validate_lasting, blank=True)
    difficulty: int | None = _figure(-100, 100, "save")  # a model's `save` is taken
    ability: str = _one_of(SaveAbility)
    first: str = _one_of(FirstSave, "a first save")
    repeat_save: int | None = _figure(-100, 100)
    damage: str = text_field(catalog_text.validate_points, blank=True)
    every: str = text_field(catalog_text.validate_pace, blank=True)
    repeat_damage: str = text_field(catalog_text.validate_points, blank=True)
    repeat_healing: str = text_field(catalog_text.validate_points, blank=True)
    successes = models.SmallIntegerField(default=1, validators=between(1, 100))
    level: int | None = _figure(0, 6)
    down = models.BooleanField(default=False)
    stages: str = text_field(validate_stages, length=10_000, blank=True)
    wakes = models.BooleanField(default=False)
    no_rest = models.BooleanField(default=False)
    contagion = models.SmallIntegerField(
        "contagion, % a day", default=0, validators=between(0, 100)
    )
    immunity = models.BooleanField(default=False)
    routes: str = text_field(catalog_text.validate_routes, blank=True)

    objects = EntryQuerySet["Effect"].as_manager()

    def check_step_fields(self) -> None:
        super().check_step_fields()
        self.routes = ", ".join(catalog_text.read_routes(self.routes))
        self.stages = write_stages(read_stages(self.stages))
        if catalog_text.read_pace(self.every) is None:
            self.every = ""  # so that a list can filter on it
        if faults := idle_fields(self.step_fields()):
            raise ValidationError(faults)
        try:
            if self.ruleset:
                read_step(self.ruleset, self._step, catalog_text.TRIAL_UNITS)
        except InvalidStep as invalid:
            raise ValidationError({"ruleset": str(invalid)}) from None

    def step_fields(self) -> dict[str, Any]:
        """Give the step's fields that differ from an effect with nothing but a name."""
        plain = type(self)()
        figures = {
            name: getattr(self, name)
            for name in _COPIED_AS_THEY_ARE
            if getattr(self, name) != getattr(plain, name)
        }
        if self.every:
            figures["every"] = catalog_text.pace_for_a_step(self.every)
        if self.difficulty is not None:
            figures["save"] = self.difficulty
        if self.stages:
            figures["stages"] = [stage.step_fields() for stage in read_stages(self.stages)]
        if self.contagion or self.immunity:
            figures["strain"] = catalog_text.fold(self.name)
        return figures

    def suits(self, campaign: Campaign) -> bool:
        if self.ruleset not in ("", campaign.ruleset):
            return False
        try:
            campaign.read_step(self._step)
        except InvalidStep:
            return False
        return True

    @property
    def _step(self) -> dict[str, Any]:
        return {"do": "effect", "who": "anyone", **self.step_fields()}
