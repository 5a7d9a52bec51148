"""Catalog entries to pick from. An action copies their figures, so edits harm nobody."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, Self, TypeVar

import pydantic
from django.core.exceptions import ValidationError
from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.models import catalog_text
from campaigns.models.campaign import Campaign
from campaigns.models.keys import KEY_LENGTH, new_key
from rules.pain import afflictions
from rules.quantities.durations import Units
from rules.step import Step
from rules.steps import advice_on

EntryT = TypeVar("EntryT", bound="Entry")


def between(least: int, most: int) -> list[BaseValidator]:
    message = f"Type a whole number from {least} to {most}."
    return [MinValueValidator(least, message), MaxValueValidator(most, message)]


def text_field(*checks: Callable[[str], None], length: int = 60, **options: Any) -> Any:
    return models.CharField(
        max_length=length, validators=[catalog_text.validate_printable, *checks], **options
    )


class EntryQuerySet(models.QuerySet[EntryT]):
    def usable_in(self, campaign: Campaign) -> Self:
        """The campaign's own entries, and those of the library that it has no namesake for."""
        own_names = self.model._default_manager.filter(campaign=campaign).values("folded_name")
        from_library = models.Q(campaign=None) & ~models.Q(folded_name__in=own_names)
        return self.filter(models.Q(campaign=campaign) | from_library)


class Entry(models.Model):
    """What diseases, poisons and effects share. An entry with no campaign is the library's."""

    action: ClassVar[type[Step]]

    id = models.CharField(primary_key=True, max_length=KEY_LENGTH, default=new_key, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True)
    name: str = text_field()
    folded_name = models.CharField(max_length=catalog_text.FOLDED_LENGTH, editable=False)
    delay: str = text_field(catalog_text.validate_delay, blank=True)
    mental = models.BooleanField(default=False)
    symptoms: str = text_field(length=200, blank=True)
    severe_symptoms: str = text_field(length=200, blank=True)
    notes: str = text_field(length=2000, blank=True)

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
        self.check_step_fields()
        super().save(**options)

    def check_step_fields(self) -> None:
        """Raise ValidationError if this could fail on the clock. Asks the database nothing."""
        self.clean_fields(exclude={"campaign", "folded_name"})
        self.name = " ".join(self.name.split())
        self.folded_name = catalog_text.fold(self.name)
        try:
            self.as_action("anyone")
        except pydantic.ValidationError as error:
            faults = {str(fault["loc"][0]): advice_on(fault) for fault in error.errors()}
            raise ValidationError(faults) from None

    def as_action(self, who: str, units: Units = catalog_text.TRIAL_UNITS) -> Step:
        return self.action.model_validate({"who": who, **self.step_fields()}, context=units)

    def as_charted(self, who: str) -> Step:
        """Give the entry's step, for its chart.

        In its campaign's units of time, if it has a campaign and they keep it within limits.
        """
        if self.campaign:
            with suppress(pydantic.ValidationError):
                return self.as_action(who, self.campaign.units)
        return self.as_action(who)

    def lore(self) -> dict[str, Any]:
        """What an action keeps beside its figures, for the sheets to show."""
        return {"symptoms": self.symptoms, "severe_symptoms": self.severe_symptoms}

    def step_fields(self) -> dict[str, Any]:
        """The fields of the rules' action, ready to be copied into one."""
        raise NotImplementedError

    def suits(self, campaign: Campaign) -> bool:
        """Whether the campaign's ruleset can take it."""
        return self.action.model_fields["do"].default in campaign.rules.steps


class AfflictionEntry(Entry):
    """An attack against health, on the pain scale."""

    strength = models.SmallIntegerField(validators=between(-50, 100))
    buildup: str = text_field(catalog_text.validate_pace, blank=True, verbose_name="build-up")
    healing: str = text_field(catalog_text.validate_healing)
    progression: str = text_field(catalog_text.validate_pace, blank=True)

    class Meta(Entry.Meta):
        abstract = True

    def check_step_fields(self) -> None:
        super().check_step_fields()
        if catalog_text.read_pace(self.progression) is None:
            self.progression = ""  # so that a list can filter on it

    def step_fields(self) -> dict[str, Any]:
        return {
            "strength": self.strength,
            "delay": self.delay,
            "buildup": catalog_text.pace_for_a_step(self.buildup),
            "healing": catalog_text.pace_for_a_step(self.healing),
            "progression": catalog_text.pace_for_a_step(self.progression),
            "mental": self.mental,
        }


class Disease(AfflictionEntry):
    action = afflictions.GiveDisease

    strength = models.SmallIntegerField(validators=between(0, 100))
    contagion = models.SmallIntegerField(
        "contagion, % a day", default=0, validators=between(0, 100)
    )
    immunity = models.BooleanField(default=False)

    objects = EntryQuerySet["Disease"].as_manager()

    def step_fields(self) -> dict[str, Any]:
        strain = catalog_text.fold(self.name)
        spread = {"contagion": self.contagion, "immunity": self.immunity, "strain": strain}
        return super().step_fields() | spread


class Poison(AfflictionEntry):
    action = afflictions.GivePoison

    healing: str = text_field(catalog_text.validate_healing, default="1 day")
    routes: str = text_field(catalog_text.validate_routes, blank=True)
    per_doubling = models.SmallIntegerField(default=2, validators=between(0, 20))
    antidote: str = text_field(blank=True)
    antidote_factor = models.SmallIntegerField(default=10, validators=between(1, 1000))

    objects = EntryQuerySet["Poison"].as_manager()

    def check_step_fields(self) -> None:
        super().check_step_fields()
        self.routes = ", ".join(catalog_text.read_routes(self.routes))

    def lore(self) -> dict[str, Any]:
        return super().lore() | {"antidote": self.antidote, "antidote_factor": self.antidote_factor}

    def step_fields(self) -> dict[str, Any]:
        return super().step_fields() | {"per_doubling": self.per_doubling}


class ShippedEntry(models.Model):
    """A library entry as a release last installed it, which tells a changed or deleted one."""

    kind = models.CharField(max_length=10)
    folded_name = models.CharField(max_length=catalog_text.FOLDED_LENGTH)
    cells = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "folded_name"], name="shipped_once")]

    def __str__(self) -> str:
        return self.folded_name
