"""Dice as people write them: `1d8+1d6+3` for damage, `2d6*10 minutes` for a delay."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.quantities.dice import Die
from rules.quantities.duration_text import UNITS, holds_dice, is_duration, read_amounts, tidy
from rules.quantities.durations import (
    DAY,
    HOUR,
    LONGEST,
    MINUTE,
    STANDARD_UNITS,
    Units,
    read_duration,
    spell_duration,
)

MOST_DICE = 100
MOST_SIDES = 1000

_LONGEST_TEXT = 100
_HOW = "Type a whole number, 0 or more, or dice such as “2d6+1”, “1d8+1d6” or “2d6*10”."
_TOKEN = re.compile(r"(?:\d+ ?)?d ?(?:\d+|%)|\d+|\S")
_DICE = r"(?!\+)(?=.*d[\d%])[-+*x×/\d d%()]*[\d%)]"
_DICE_WITH_UNIT = re.compile(rf"(?:(?:for|in|after) )?(?P<dice>{_DICE}) ?(?P<unit>[a-z]+)")
_RANGE = re.compile(r"(\d{1,3}) ?(?:-|to) ?(\d{1,3}) ?([a-z]+)")
_DAYS_AND_MORE = re.compile(r"(?:[a-z]+ )?\d+ ?d\d+[hms]")  # “2d6h” is two days and six hours
# Books print “1d4+1 x 10” for (1d4+1)*10, which is not what arithmetic makes of it.
_LOOSE_MULTIPLIER = re.compile(r"d(?:\d+|%) ?[+-] ?\d+ ?[x×] ?\d+$")
# What a stat block prints after its dice. The sort of damage has no bearing on the sum.
_DAMAGE_WORDS = re.compile(
    r" (?:acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant"
    r"|slashing|thunder|damage|dmg|hp|hit points|points)\b"
)
_NO_DELAY = {"", "no", "none", "no delay"}
_PLAIN_UNITS = {DAY: "days", HOUR: "hours", MINUTE: "minutes", 1: "seconds"}


class DiceTerm(NamedTuple):
    """Dice of one kind, whose sum counts so many `times`: a negative number subtracts them."""

    dice: int
    sides: int
    times: int = 1

    def __str__(self) -> str:
        sign, size = "-" if self.times < 0 else "+", abs(self.times)
        return f"{sign}{self.dice}d{self.sides}" + ("" if size == 1 else f"*{size}")


@dataclass(frozen=True, slots=True)
class Formula:
    """The sum of `terms` and `plus`, in multiples of `unit`. A plain number has no terms."""

    terms: tuple[DiceTerm, ...] = ()
    plus: int = 0
    unit: int = 1

    def __add__(self, other: "Formula") -> "Formula":
        return Formula(self.terms + other.terms, self.plus + other.plus)

    def __mul__(self, factor: int) -> "Formula":
        terms = tuple(term._replace(times=term.times * factor) for term in self.terms)
        return Formula(terms, self.plus * factor)

    def __str__(self) -> str:
        """Write it without its unit, as `read_dice` takes it."""
        plus = f"{self.plus:+}" if self.plus or not self.terms else ""
        return ("".join(map(str, self.terms)) + plus).removeprefix("+")

    @property
    def count(self) -> int:
        return sum(term.dice for term in self.terms)

    @property
    def lowest(self) -> int:
        """The least that the dice can come to. It can be below zero, which `total` never is."""
        return (sum(min(t, t * sides) for sides, t in self._each_die()) + self.plus) * self.unit

    @property
    def highest(self) -> int:
        return (sum(max(t, t * sides) for sides, t in self._each_die()) + self.plus) * self.unit

    def dice(self, purpose: str, *, good_high: bool) -> list[Die]:
        """The dice to roll. `good_high` is said of the total: a subtracted die is the reverse."""
        return [
            Die(f"{purpose}{number}", sides, good_high == (times >= 0))
            for number, (sides, times) in enumerate(self._each_die())
        ]

    def total(self, faces: list[int]) -> int:
        rolled = sum(face * times for face, (_, times) in zip(faces, self._each_die(), strict=True))
        return max(0, rolled + self.plus) * self.unit

    def odds(self) -> dict[int, Fraction]:
        """The exact chance of each total, lowest first.

        Sums are counted down from the highest, and only while they are above zero, so the work is
        bounded by the highest total however much is subtracted.
        """
        top = max(0, self.highest // self.unit)
        ways, rolls = [1][:top], 1
        for sides, times in self._each_die():
            if times:
                ways, rolls = _with_die(ways, sides, abs(times), top), rolls * sides
        totals = {0: rolls - sum(ways)} | dict(enumerate(reversed(ways), top - len(ways) + 1))
        return {total * self.unit: Fraction(n, rolls) for total, n in totals.items() if n}

    def _each_die(self) -> Iterator[tuple[int, int]]:
        return ((term.sides, term.times) for term in self.terms for _ in range(term.dice))


def _with_die(ways: list[int], sides: int, stride: int, most: int) -> list[int]:
    """The ways to roll each sum with one more die, whose faces lie `stride` apart."""
    length = min(most, len(ways) + (sides - 1) * stride)
    sums = ways + [0] * (length - len(ways))
    for place in range(stride, length):
        sums[place] += sums[place - stride]
    window = sides * stride
    return sums[:window] + [
        later - earlier for earlier, later in zip(sums, sums[window:], strict=False)
    ]


@lru_cache(maxsize=1024)  # an effect reads its dice at every beat
def read_dice(text: str) -> Formula:
    """Read dice or a number, or raise a ValueError that says what to type instead."""
    typed = _DAMAGE_WORDS.sub("", tidy(text)).replace(" plus ", " + ")
    if len(typed) > _LONGEST_TEXT:
        raise ValueError(f"That is too long. {_HOW}")
    if "/" in typed or "÷" in typed:
        raise ValueError("Dice are not divided here. Roll them, and type the result.")
    if _LOOSE_MULTIPLIER.search(typed):
        raise ValueError("Put brackets round what is multiplied, as in “(1d4+1)*10”.")
    if both := re.fullmatch(r"(\d+) ?\((.*d.*)\)", typed):
        raise ValueError(f"Type either the average, “{both[1]}”, or the dice, “{both[2]}”.")
    tokens = deque(_TOKEN.findall(re.sub("[x×·]", "*", typed)))
    formula = _read_sum(tokens)
    if tokens:
        raise ValueError(_HOW)
    if formula.count > MOST_DICE:
        raise ValueError(f"Roll {MOST_DICE} dice at most.")
    if formula.lowest < 0 and formula.highest <= 0 and all(t.times < 0 for t in formula.terms):
        raise ValueError(_HOW)
    return formula


def _read_sum(tokens: deque[str]) -> Formula:
    formula = _read_product(tokens)
    while tokens and tokens[0] in ("+", "-"):
        formula += _read_product(tokens)  # which takes the sign
    return formula


def _read_product(tokens: deque[str]) -> Formula:
    formula = _read_factor(tokens)
    while tokens and tokens[0] == "*":
        tokens.popleft()
        other = _read_factor(tokens)
        if formula.terms and other.terms:
            raise ValueError("Multiply dice by a number, as in “2d6*10”, and not by other dice.")
        formula = other * formula.plus if other.terms else formula * other.plus
    return formula


def _read_factor(tokens: deque[str]) -> Formula:
    token = tokens.popleft() if tokens else ""
    if token in ("+", "-"):
        return _read_factor(tokens) * (-1 if token == "-" else 1)
    if token == "(":
        formula = _read_sum(tokens)
        if not tokens or tokens.popleft() != ")":
            raise ValueError(f"A bracket is not closed. {_HOW}")
        return formula
    if token.isdecimal():
        return Formula(plus=int(token))
    count, _, sides = token.replace("%", "100").partition("d")
    if not sides:
        raise ValueError(_HOW)
    if not 1 <= int(sides) <= MOST_SIDES:
        raise ValueError(f"A die has 1 to {MOST_SIDES} sides, as in “1d6”.")
    return Formula((DiceTerm(int(count or 1), int(sides)),))


def read_delay(text: str, units: Units = STANDARD_UNITS) -> Formula:
    """A duration, dice with a unit, or nothing at all; the formula gives seconds."""
    typed = tidy(text)
    if typed in _NO_DELAY:
        return Formula()
    if not (rolled := _split_unit(typed)):
        return Formula(plus=read_duration(text, units))
    dice, unit = rolled
    delay = replace(read_dice(dice), unit=units.length_of(unit))
    if delay.lowest < 0:
        raise ValueError(f"“{text}” can come out below zero. Subtract less.")
    if delay.highest > LONGEST:
        raise ValueError("A delay can be 100 years at most.")
    return delay


def in_fixed_units(text: str, units: Units) -> str:
    """The same delay, in words that mean the same in any campaign. Most texts already do."""
    delay, typed = read_delay(text, units), tidy(text)
    if typed in _NO_DELAY:
        return text
    rolled = _split_unit(typed)
    if not rolled:
        return spell_duration(delay.plus) if Units.vary(*read_amounts(text)) else text
    if _is_spaced_roll(typed) and not Units.vary(rolled[1]):
        return text
    size = next(size for size in _PLAIN_UNITS if delay.unit % size == 0)
    dice, factor = str(delay), delay.unit // size
    if factor > 1:
        dice = f"{dice}*{factor}" if re.fullmatch(r"\d+d\d+", dice) else f"({dice})*{factor}"
    return f"{dice} {_PLAIN_UNITS[size]}"


def respelled(stored: str) -> str:
    """A stored delay, in words that are read today as they were when it was entered.

    Woundclock 0.1.0 rolled dice only if a space and one unit followed them. It played “1d4hours”
    and “1d4 hours 30 min” as a day and some hours.
    """
    typed = tidy(stored)
    if typed in _NO_DELAY or is_duration(typed) or _is_spaced_roll(typed):
        return stored
    plain = re.sub(r"\ban? ", "1 ", re.sub("half an?", "0.5", typed))
    return re.sub(r"(?<=d)(?=\d)", " ", plain.replace(" and ", " "))


def _is_spaced_roll(typed: str) -> bool:
    match = _DICE_WITH_UNIT.fullmatch(typed)
    return match is not None and match.end("dice") < match.start("unit")


def _split_unit(typed: str) -> tuple[str, str] | None:
    """The dice and their unit, or None for a delay that is not rolled."""
    if re.fullmatch(_DICE, typed):
        raise ValueError(f"Give the dice a unit, as in “{typed} days”.")
    if (span := _RANGE.fullmatch(typed)) and (low := int(span[1])) < (high := int(span[2])):
        even = Formula((DiceTerm(1, high - low + 1),), low - 1)
        raise ValueError(f"“{typed}” is a range. Type it as dice, such as “{even} {span[3]}”.")
    match = _DICE_WITH_UNIT.fullmatch(typed)
    if not match and holds_dice(typed):
        raise ValueError("Type the dice first and one unit after them, as in “1d4+24 hours”.")
    if not match or _DAYS_AND_MORE.fullmatch(typed):
        return None
    if match["unit"] not in UNITS:
        raise ValueError("After the dice, name a unit, such as rounds, minutes, hours or days.")
    return match["dice"], UNITS[match["unit"]]
