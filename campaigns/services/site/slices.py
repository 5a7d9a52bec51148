"""Writing many rows in many short transactions, so that other campaigns can write in between."""

from collections.abc import Sequence
from typing import TypeVar

from django.db.models import Model, QuerySet

from campaigns.services.clock.sweeping import giving_way
from campaigns.services.jobs import effort

Row = TypeVar("Row", bound=Model)

ROWS_A_SLICE = 300


def create_in_slices(rows: Sequence[Model]) -> None:
    """Store new rows, all of one model."""
    for start in range(0, len(rows), ROWS_A_SLICE):
        with giving_way():
            type(rows[0])._default_manager.bulk_create(rows[start : start + ROWS_A_SLICE])
        effort.spend(0, start / len(rows))


def delete_in_slices(rows: QuerySet[Row], most: int | None = None) -> None:
    while keys := list(rows.order_by().values_list("pk", flat=True)[: most or ROWS_A_SLICE]):
        with giving_way():
            rows.filter(pk__in=keys).delete()
