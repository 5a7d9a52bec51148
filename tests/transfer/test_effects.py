from tests.support.table import act, skip
from tests.transfer.conftest import assert_alike, moved


def test_effects_come_back_whole_even_past_the_beats_that_are_recorded(gm, ada):
    stages = [{"says": "Pale", "level": 1}, {"says": "Gaunt", "level": 2}]
    act(gm, "effect", who=ada, name="Torch", lasts="2d")
    act(gm, "effect", who=ada, stages=stages, every="1m", save=15, first="none", successes=100)
    skip(gm, "3h")
    assert_alike(moved(gm), gm)
