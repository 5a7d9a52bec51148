"""Writing many rows in many short transactions, so that other campaigns can write in between."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db.models import BinaryField, Expression, Model, QuerySet, TextField, Value
from django.db.models.functions import Length

from campaigns.services.clock.sweeping import giving_way
from campaigns.services.jobs import effort

T = TypeVar("T")
Row = TypeVar("Row", bound=Model)

# Either takes a few hundredths of a second to write.
ROWS_A_SLICE = 300
BYTES_A_SLICE = 2_000_000


def create_in_slices(rows: Sequence[Model]) -> None:
    """Store new rows, all of one model."""
    done = 0
    for part in slices_of(rows):
        with giving_way():
            type(part[0])._base_manager.bulk_create(part)
        done += len(part)
        effort.spend(0, done / len(rows))


def update_in_slices(rows: QuerySet[Row], **values: Any) -> None:
    for keys in sliced(sizes_of(rows)):
        with giving_way():
            rows.filter(pk__in=keys).update(**values)


def delete_in_slices(rows: QuerySet[Row]) -> None:
    for keys in sliced(sizes_of(rows)):
        with giving_way():
            rows.filter(pk__in=keys).delete()


def slices_of(rows: Iterable[Row]) -> Iterator[list[Row]]:
    return sliced(
        (row, sum(len(getattr(row, name)) for name in _long_columns(type(row)))) for row in rows
    )


def sizes_of(rows: QuerySet[Row]) -> list[tuple[Any, int]]:
    """Each row's primary key, and the bytes in its long columns."""
    return list(rows.order_by().values_list("pk", size_in_bytes(rows.model)))


def size_in_bytes(model: type[Model]) -> Expression:
    size: Expression = sum(map(Length, _long_columns(model)), start=Value(0))
    return size


def sliced(sized: Iterable[tuple[T, int]]) -> Iterator[list[T]]:
    """Group things, each given with its size in bytes, into slices."""
    part: list[T] = []
    filled = 0
    for each, size in sized:
        part.append(each)
        filled += size
        if len(part) >= ROWS_A_SLICE or filled >= BYTES_A_SLICE:
            yield part
            part, filled = [], 0
    if part:
        yield part


@cache
def _long_columns(model: type[Model]) -> list[str]:
    fields = model._meta.concrete_fields
    return [field.name for field in fields if isinstance(field, TextField | BinaryField)]
