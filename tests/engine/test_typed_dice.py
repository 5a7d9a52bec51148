"""Dice as people type them: their totals, their odds, and which way each die is good."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.quantities.dice_text import DiceTerm, Formula, read_delay, read_dice
from rules.quantities.durations import DAY, HOUR, MINUTE
from rules.steps import InvalidStep, read_step
from tests.support.properties import examples

terms = st.builds(DiceTerm, st.integers(0, 2), st.integers(1, 4), st.integers(-3, 5))
formulas = st.builds(Formula, st.lists(terms, max_size=3).map(tuple), st.integers(-9, 9))


@pytest.mark.parametrize(
    ("span", "texts"),
    [
        ((5, 17), ["1d8+1d6+3", "3 + d6 + D8", "1d8 + (1d6 + 3)", "+1d8+1+1d6+2"]),
        ((5, 17), ["1d8+3 slashing plus 1d6 fire damage", "1d8 Piercing + 1d6 + 3 dmg"]),
        ((0, 5), ["1d6 + -1", "1d6 – 1", "-1+1d6", "1d6+(-1)", "1 d 6 − 1"]),
        ((2, 7), ["1d6 - -1", "1d6++1"]),
        ((20, 120), ["2d6*10", "2d6x10", "10 × 2d6", "(2d6) X 10", "2d6*2*5"]),
        ((20, 50), ["(1d4+1)*10", "1d4*10+10"]),
        ((-3, 7), ["1d8-1d4", "-d4+d8"]),
        ((4, 9), ["10-1d6", "11-(1d6+1)"]),
        ((1, 100), ["d%", "1d100"]),
        ((7, 7), ["7", "3+4", "+7"]),
    ],
)
def test_sums_differences_and_multiples_are_read_in_any_order(span, texts):
    read = {text: (read_dice(text).lowest, read_dice(text).highest) for text in texts}
    assert read == dict.fromkeys(texts, span)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("60d6+41d4", "100 dice at most"),
        ("1d6+1d1001", "sides"),
        ("1d6*1d4", "not by other dice"),
        ("2d6/2", "not divided"),
        ("1d4+1 x 10", "brackets"),
        ("7 (2d6)", "either the average"),
        ("(1d6", "not closed"),
        *[(text, "Type a whole") for text in ("2d6 1", "2d6+", "-1d6", "2-3", "4d6kh3", "1.5", "")],
    ],
)
def test_unclear_or_impossible_dice_are_refused_with_the_reason(text, reason):
    with pytest.raises(ValueError, match=reason):
        read_dice(text)


def test_a_multiplier_does_not_lift_the_limit_of_a_blow():
    with pytest.raises(InvalidStep, match="10,000 points at most"):
        read_step("damage-points", {"do": "wound", "who": "ada", "points": "2d6*1000"})


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("1d4 hours", HOUR, 4 * HOUR),
        ("1d4+1h", 2 * HOUR, 5 * HOUR),
        ("d6h", HOUR, 6 * HOUR),
        ("2d6 × 10 min.", 20 * MINUTE, 120 * MINUTE),
        ("1+1d4+1d6 days", 3 * DAY, 11 * DAY),
        ("2d6h", 54 * HOUR, 54 * HOUR),
    ],
)
def test_a_delay_takes_the_same_dice_with_a_unit(text, lowest, highest):
    assert (read_delay(text).lowest, read_delay(text).highest) == (lowest, highest)


@pytest.mark.parametrize("text", ["1d4 hours 30 min", "1 day + 1d4 hours", "1d4-1d6 days", "2d6*9"])
def test_a_delay_whose_dice_cannot_be_rolled_is_refused(text):
    with pytest.raises(ValueError, match=r"unit|below zero"):
        read_delay(text)


@examples(100)
@given(formulas)
def test_the_odds_and_the_best_and_worst_faces_agree_with_every_possible_roll(formula):
    dice = formula.dice("damage", good_high=False)
    rolls = list(product(*(range(1, die.sides + 1) for die in dice)))
    totals = Counter(formula.total(list(faces)) for faces in rolls)
    odds = [(total, Fraction(ways, len(rolls))) for total, ways in sorted(totals.items())]
    assert list(formula.odds().items()) == odds
    assert formula.total([die.worst for die in dice]) == max(totals)
    assert formula.total([die.best for die in dice]) == min(totals)


@examples(100)
@given(formulas.filter(lambda formula: formula.highest > 0))
def test_a_formula_written_out_reads_back(formula):
    assert read_dice(str(formula)) == formula


def test_the_odds_are_exact_however_much_is_subtracted():
    odds = read_dice("1000000000 - 1d1000*999999000 + 99d2").odds()
    assert (odds[0], max(odds), sum(odds.values())) == (Fraction(999, 1000), 1198, 1)
