from decimal import Decimal
from fractions import Fraction
from math import floor

HALF = Fraction(1, 2)


def rounded(value: Fraction | float) -> int:
    """Round to the nearest whole number, halves upward. Python's `round` sends halves to even."""
    return floor(value + HALF)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def plain(number: int) -> str:
    return str(number).replace("-", "−")


def as_percent(chance: Fraction) -> str:
    return f"{float(100 * chance):g}%"


def as_number(number: Decimal) -> str:
    """Write a number out to six figures after the point at most, and never as a power of ten."""
    return f"{number:,.6f}".rstrip("0").removesuffix(".").replace("-", "−")
