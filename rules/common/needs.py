"""What a body needs in a day."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from rules.settings import Climate, Scores, Workload
from rules.timers import EMPTY

MEGAJOULES: dict[Workload, int] = {"resting": 8, "active": 12, "hard": 16}
LITRES: dict[Workload, int] = {"resting": 1, "active": 2, "hard": 4}
CLIMATE_FACTORS: dict[Climate, int] = {"mild": 1, "hot": 2, "desert": 3}


class Diet(NamedTuple):
    """The scores that decide how much someone eats and drinks."""

    appetite: Decimal
    food: Decimal
    water: Decimal
    workload: Workload
    climate: Climate


_diet_of = attrgetter(*Diet._fields)


def food_need(scores: Scores | Diet) -> Fraction:
    """Work out what they eat in a day, in days' food for one active person."""
    return Fraction(MEGAJOULES[scores.workload], MEGAJOULES["active"])


def water_need(scores: Scores | Diet) -> int:
    return LITRES[scores.workload] * CLIMATE_FACTORS[scores.climate]


def daily_uses(eaters: Iterable[Scores]) -> Mapping[str, Fraction]:
    """Add up the food and the water that these people use in a day."""
    return _daily_uses(*map(_diet_of, eaters))


@lru_cache(maxsize=256)
def _daily_uses(*figures: tuple[Any, ...]) -> Mapping[str, Fraction]:
    diets = [Diet(*each) for each in figures]
    food = [food_need(diet) * Fraction(diet.food * diet.appetite) for diet in diets]
    water = [water_need(diet) * Fraction(diet.water * diet.appetite) for diet in diets]
    return {"food": sum(food, EMPTY), "water": sum(water, EMPTY)}
