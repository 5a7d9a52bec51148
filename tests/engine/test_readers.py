from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.quantities.dice_text import read_delay, read_dice
from rules.quantities.durations import DAY, HOUR, LONGEST, read_duration, spell_duration
from rules.settings import Scores
from tests.support.properties import examples
from tests.support.steps import quick

pieces = st.sampled_from([*"0179dhms+-−.,:/ ٣²", "999999999", " days", " and ", "half an "])


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("2d 6h", 54 * HOUR), ("0.7 days", 60480), ("Half an hour", 1800), ("a week", 7 * DAY)],
)
def test_durations_are_read_as_people_type_them(text, seconds):
    assert read_duration(text) == seconds


@pytest.mark.parametrize("text", ["soon", "", "90", "-1h", "1:30", "1,5h", "1.2.3h", "99999d"])
def test_an_unclear_or_endless_duration_is_refused(text):
    with pytest.raises(ValueError, match=r"duration|units|ambiguous"):
        read_duration(text)


@quick
@given(st.integers(0, LONGEST))
def test_a_duration_spelled_out_reads_back(seconds):
    assert read_duration(spell_duration(seconds)) == seconds


@pytest.mark.parametrize(
    ("text", "span"), [("2d6+1", (3, 13)), ("2D6", (2, 12)), ("d8", (1, 8)), ("0d6", (0, 0))]
)
def test_dice_are_read_as_people_type_them(text, span):
    assert (read_dice(text).lowest, read_dice(text).highest) == span


@pytest.mark.parametrize("text", ["999999d6", "1d0", "-3", "2d"])
def test_impossible_dice_are_refused(text):
    with pytest.raises(ValueError, match=r"dice|sides"):
        read_dice(text)


def test_a_delay_tells_dice_from_days():
    assert read_delay("1d4+1 days").highest == 5 * DAY
    assert read_delay("2d6h").highest == 54 * HOUR


@examples(300)
@given(st.lists(pieces, max_size=8).map("".join) | st.text())
def test_any_text_is_read_within_limits_or_refused(text):
    with suppress(ValueError):
        assert 0 <= read_duration(text) <= LONGEST
    with suppress(ValueError):
        assert 0 <= read_delay(text).lowest <= read_delay(text).highest <= LONGEST
    with suppress(ValueError):
        assert read_dice(text).lowest <= read_dice(text).highest


@pytest.mark.parametrize(("typed", "kept"), [("0.50", "0.5"), ("0e999999999", "0"), ("-0", "0")])
def test_a_decimal_is_kept_in_one_spelling(typed, kept):
    assert str(Scores(food=typed).food) == kept
