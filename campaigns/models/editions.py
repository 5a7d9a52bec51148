"""Rows that a long correction replaces: written out of sight, then shown all at once."""

from typing import ClassVar, Self, TypeVar

from django.db import models
from django.db.models import F, Q

Row = TypeVar("Row", bound=models.Model)


class CurrentEdition(models.Manager[Row]):
    """The edition is read in the same query as the rows, so no reader gets some of each."""

    def get_queryset(self) -> models.QuerySet[Row]:
        current = F("campaign__edition")
        not_dropped = Q(dropped_in=None) | Q(dropped_in__gt=current)
        return super().get_queryset().filter(not_dropped, added_in__lte=current)


class InEditions(models.Model):
    """A row of a campaign's history. See `services.history.editions`."""

    added_in = models.PositiveBigIntegerField(default=0)
    dropped_in = models.PositiveBigIntegerField(null=True)

    objects: ClassVar[CurrentEdition[Self]] = CurrentEdition()
    all_editions: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True
