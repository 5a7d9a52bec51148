"""Diseases and poisons to pick from. An action copies their figures, so edits harm nobody."""

from collections.abc import Callable
from typing import Any, ClassVar, Self, TypeVar

import pydantic
from django.core.exceptions import ValidationError
from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.models import catalog_text as text
from campaigns.models.campaign import Campaign
from campaigns.models.keys import KEY_LENGTH, new_key
from rules.pain import afflictions

EntryT = TypeVar("EntryT", bound="Entry")


def _between(least: int, most: int) -> list[BaseValidator]:
    message = f"Type a whole number from {least} to {most}."
    return [MinValueValidator(least, message), MaxValueValidator(most, message)]


def _text(*checks: Callable[[str], None], length: int = 60, **options: Any) -> Any:
    return models.CharField(
        max_length=length, validators=[text.validate_printable, *checks], **options
    )


class EntryQuerySet(models.QuerySet[EntryT]):
    def usable_in(self, campaign: Campaign) -> Self:
        """The campaign's own entries, and those of the library that it has no namesake for."""
        own_names = self.model._default_manager.filter(campaign=campaign).values("folded_name")
        from_library = models.Q(campaign=None) & ~models.Q(folded_name__in=own_names)
        return self.filter(models.Q(campaign=campaign) | from_library)


class Entry(models.Model):
    """What diseases and poisons share. An entry with no campaign belongs to the library."""

    action: ClassVar[type[afflictions.Affliction]]

    id = models.CharField(primary_key=True, max_length=KEY_LENGTH, default=new_key, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True)
    name: str = _text()
    folded_name = models.CharField(max_length=text.FOLDED_LENGTH, editable=False)
    strength = models.SmallIntegerField(validators=_between(-50, 100))
    delay: str = _text(text.validate_delay, blank=True)
    buildup: str = _text(text.validate_pace, blank=True, verbose_name="build-up")
    healing: str = _text(text.validate_healing)
    progression: str = _text(text.validate_pace, blank=True)
    mental = models.BooleanField(default=False)
    symptoms: str = _text(length=200, blank=True)
    severe_symptoms: str = _text(length=200, blank=True)
    notes: str = _text(length=2000, blank=True)

    class Meta:
        abstract = True
        ordering = ["folded_name"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "folded_name"], name="%(class)s_name"),
            models.UniqueConstraint(
                fields=["folded_name"],
                condition=models.Q(campaign=None),
                name="%(class)s_library_name",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.check_figures()
        super().save(**options)

    def check_figures(self) -> None:
        """Raise ValidationError if this could fail on the clock. Asks the database nothing."""
        self.clean_fields(exclude={"campaign", "folded_name"})
        self.name = " ".join(self.name.split())
        self.folded_name = text.fold(self.name)
        if text.read_pace(self.progression) is None:
            self.progression = ""  # so that a list can filter on it
        try:
            self.as_action("anyone")
        except pydantic.ValidationError as error:
            faults = {str(fault["loc"][0]): fault["msg"] for fault in error.errors()}
            raise ValidationError(faults) from None

    def as_action(self, who: str) -> afflictions.Affliction:
        return self.action.model_validate({"who": who, **self.figures()}, context=text.TRIAL_UNITS)

    def lore(self) -> dict[str, Any]:
        """What an action keeps beside its figures, for the sheets to show."""
        return {"symptoms": self.symptoms, "severe_symptoms": self.severe_symptoms}

    def figures(self) -> dict[str, Any]:
        """The fields of the rules' action, ready to be copied into one."""
        return {
            "strength": self.strength,
            "delay": self.delay,
            "buildup": text.pace_for_a_step(self.buildup),
            "healing": text.pace_for_a_step(self.healing),
            "progression": text.pace_for_a_step(self.progression),
            "mental": self.mental,
        }


class Disease(Entry):
    action = afflictions.GiveDisease

    strength = models.SmallIntegerField(validators=_between(0, 100))
    contagion = models.SmallIntegerField(
        "contagion, % a day", default=0, validators=_between(0, 100)
    )
    immunity = models.BooleanField(default=False)

    objects = EntryQuerySet["Disease"].as_manager()

    def figures(self) -> dict[str, Any]:
        strain = text.fold(self.name)
        spread = {"contagion": self.contagion, "immunity": self.immunity, "strain": strain}
        return super().figures() | spread


class Poison(Entry):
    action = afflictions.GivePoison

    healing: str = _text(text.validate_healing, default="1 day")
    routes: str = _text(text.validate_routes, blank=True)
    per_doubling = models.SmallIntegerField(default=2, validators=_between(0, 20))
    antidote: str = _text(blank=True)
    antidote_factor = models.SmallIntegerField(default=10, validators=_between(1, 1000))

    objects = EntryQuerySet["Poison"].as_manager()

    def check_figures(self) -> None:
        super().check_figures()
        self.routes = ", ".join(text.read_routes(self.routes))

    def lore(self) -> dict[str, Any]:
        return super().lore() | {"antidote": self.antidote, "antidote_factor": self.antidote_factor}

    def figures(self) -> dict[str, Any]:
        return super().figures() | {"per_doubling": self.per_doubling}


class ShippedEntry(models.Model):
    """A library entry as a release last installed it, which tells a changed or deleted one."""

    kind = models.CharField(max_length=10)
    folded_name = models.CharField(max_length=text.FOLDED_LENGTH)
    cells = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "folded_name"], name="shipped_once")]

    def __str__(self) -> str:
        return self.folded_name
