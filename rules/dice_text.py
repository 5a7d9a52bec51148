"""Dice as people write them: `2d6+1` for damage, `1d4+1 days` for a delay."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from rules.durations import LONGEST, read_duration

MOST_DICE = 100
MOST_SIDES = 1000

_DICE = r"(\d{0,9}) ?d(\d{1,9})(?: ?([+-]) ?(\d{1,9}))?"
# A lone letter needs a space before it, or "2d6h" (two days, six hours) would be taken for dice.
_DICE_WITH_UNIT = re.compile(rf"(?P<dice>{_DICE})(?: |(?=[a-z]{{2}}))(?P<unit>[a-z]+)")
_NO_DELAY = {"", "instant", "instantly", "immediate", "none"}


@dataclass(frozen=True, slots=True)
class Formula:
    """`(count)d(sides) + plus`, in multiples of `unit`. A plain number has no dice."""

    count: int = 0
    sides: int = 1
    plus: int = 0
    unit: int = 1

    @property
    def lowest(self) -> int:
        return (self.count + self.plus) * self.unit

    @property
    def highest(self) -> int:
        return (self.count * self.sides + self.plus) * self.unit

    def faces(self, roll: Callable[[int], int]) -> list[int]:
        """`roll` is asked for the face of each die by its number."""
        return [roll(die) for die in range(self.count)]

    def odds(self) -> dict[int, Fraction]:
        """The exact chance of each total, lowest first."""
        ways = [1]  # to roll each sum, counted from the lowest
        for _ in range(self.count):
            sums = [0] * self.sides + list(accumulate(ways + [0] * (self.sides - 1)))
            ways = [
                later - earlier for earlier, later in zip(sums, sums[self.sides :], strict=False)
            ]
        totals: Counter[int] = Counter()
        for above_lowest, count in enumerate(ways):
            totals[self.total([self.count + above_lowest])] += count
        rolls = self.sides**self.count
        return {total: Fraction(count, rolls) for total, count in totals.items()}

    def total(self, faces: list[int]) -> int:
        return max(0, sum(faces) + self.plus) * self.unit


def read_dice(text: str) -> Formula:
    typed = _tidy(text)
    if re.fullmatch(r"\d{1,9}", typed):
        return Formula(plus=int(typed))
    match = re.fullmatch(_DICE, typed)
    if not match:
        raise ValueError("Type a whole number, 0 or more, or dice such as “2d6+1”.")
    count, sides = int(match[1] or 1), int(match[2])
    if count > MOST_DICE:
        raise ValueError(f"Roll {MOST_DICE} dice at most.")
    if not 1 <= sides <= MOST_SIDES:
        raise ValueError(f"A die has 1 to {MOST_SIDES} sides, as in “1d6”.")
    return Formula(count, sides, int(match[3] + match[4]) if match[3] else 0)


def read_delay(text: str) -> Formula:
    """A duration, dice with a unit, or nothing at all; the formula gives seconds."""
    typed = _tidy(text)
    if typed in _NO_DELAY:
        return Formula()
    if re.fullmatch(_DICE, typed):
        raise ValueError(f"Give the dice a unit, as in “{typed} days”.")
    match = _DICE_WITH_UNIT.fullmatch(typed)
    if not match:
        return Formula(plus=read_duration(text))
    dice = read_dice(match["dice"])
    try:
        unit = read_duration(f"1 {match['unit']}")
    except ValueError:
        raise ValueError("After the dice, name seconds, minutes, hours, days or weeks.") from None
    delay = Formula(dice.count, dice.sides, dice.plus, unit)
    if delay.lowest < 0:
        raise ValueError(f"“{text}” can come out below zero. Subtract less.")
    if delay.highest > LONGEST:
        raise ValueError("A delay can be 100 years at most.")
    return delay


def _tidy(text: str) -> str:
    return " ".join(text.lower().replace("−", "-").split())
