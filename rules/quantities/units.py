"""The rules reckon in metres and kilograms. A campaign may show feet and pounds instead."""

from decimal import Decimal

METRES_PER_FOOT = Decimal("0.3048")
KILOGRAMS_PER_POUND = Decimal("0.45359237")


def as_feet(metres: Decimal) -> Decimal:
    return _to_tenths(metres / METRES_PER_FOOT)


def as_pounds(kilograms: Decimal) -> Decimal:
    return _to_tenths(kilograms / KILOGRAMS_PER_POUND)


def as_kilograms(pounds: Decimal) -> Decimal:
    return round(pounds * KILOGRAMS_PER_POUND, 3)


def _to_tenths(value: Decimal) -> Decimal:
    return Decimal(f"{value:.1f}".removesuffix(".0"))
