"""It is the wound that turns critical, and not the weapon."""

import pytest

from tests.support.table import act, board, skip


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Rusty spear", "wound from the rusty spear"),
        ("An arrow", "wound from an arrow"),
        ("Grog’s axe", "wound from Grog’s axe"),
        ("Cutlass", "wound from the cutlass"),
        ("Sword cut", "sword cut"),
        ("", "wound"),
    ],
)
def test_a_hold_names_the_wound(gm, ada, typed, said):
    act(gm, "wound", who=ada, name=typed, kind="open", pain=3)
    skip(gm, "1d")
    (danger,) = board(gm).clock.hold.dangers
    assert danger.text == f"Ada’s {said} is about to turn critical."
