"""It is the wound that turns critical, and not the weapon."""

import pytest
from django.urls import reverse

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


def test_one_goes_down_from_the_weapon(client_for, gm, ada):
    act(gm, "wound", who=ada, name="Axe", kind="open", pain=4)
    banner = client_for(gm).get(reverse("dangers", args=[gm.campaign_id])).text
    assert "Ada goes down from the axe in" in banner
