"""Where each part lies in a list of them, and how it began."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct


class Layout(Struct, frozen=True):
    """What is the same for all of a ruleset's bodies, or for all of its parties."""

    places: dict[type, int]  # of the first part that is an instance of each class
    blanks: tuple[Struct, ...]  # each part as new, only to compare with


def layout_of(parts: Iterable[Struct]) -> Layout:
    return _layout(*map(type, parts))


@lru_cache(maxsize=64)
def _layout(*kinds: type[Struct]) -> Layout:
    places: dict[type, int] = {}
    for place, kind in enumerate(kinds):
        for base in kind.__mro__:
            places.setdefault(base, place)
    return Layout(places, tuple(kind() for kind in kinds))
