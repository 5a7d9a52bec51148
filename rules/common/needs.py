"""What a body needs in a day."""

from fractions import Fraction

from rules.settings import Climate, Scores, Workload

MEGAJOULES: dict[Workload, int] = {"resting": 8, "active": 12, "hard": 16}
LITRES: dict[Workload, int] = {"resting": 1, "active": 2, "hard": 4}
CLIMATE_FACTORS: dict[Climate, int] = {"mild": 1, "hot": 2, "desert": 3}


def food_need(scores: Scores) -> Fraction:
    """Work out what they eat in a day, in days' food for one active person."""
    return Fraction(MEGAJOULES[scores.workload], MEGAJOULES["active"])


def water_need(scores: Scores) -> int:
    return LITRES[scores.workload] * CLIMATE_FACTORS[scores.climate]
