import pytest

from campaigns.services.characters.editing import add_characters
from campaigns.services.clock import controls
from campaigns.sheets.prognosis import forecaster
from rules.forecast.runs import Effort
from tests.support.table import act, now, skip


def test_it_tells_who_fares_how_and_where_the_stop_then_holds(gm, ada, bo, words):
    act(gm, "wound", who=ada, kind="open", pain=2, name="Cut")
    act(gm, "wound", who=bo, kind="closed", pain=2)
    act(gm, "supply", food=5)
    preview = words(gm, "skip_preview", span="5 days")
    assert "The safety stop will hold it after 2 h: Ada’s cut turns critical." in preview
    assert "The food runs out after 4 d 20 h." in preview
    assert "Ada goes down after 3 h; dies after 4 h. Bo mends: penalty −2 to −1." in preview
    assert now(gm) == 0
    skip(gm, "5 days")
    assert now(gm) == 2 * 3600 - 1


def test_what_dice_decide_comes_with_its_chance(gm, ada, bo, words):
    cut = act(gm, "wound", who=ada, kind="open", pain=1, tags=["bite"])
    act(gm, "treat", who=ada, target=cut, healer=bo)
    assert "is infected after 1 d (about 80%)" in words(gm, "skip_preview", span="25h")


def test_with_the_safety_stop_off_nothing_holds(gm, ada, words):
    act(gm, "wound", who=ada, kind="open", pain=2)
    controls.change_settings(gm, safety_stop=False)
    preview = words(gm, "skip_preview", span="1 day")
    assert "dies after 4 h" in preview
    assert "safety stop" not in preview


@pytest.mark.parametrize("typed", ["", "3 wee", "-1h", "x" * 500])
def test_what_is_half_typed_gets_no_preview(gm, typed, words):
    assert words(gm, "skip_preview", span=typed) == ""


def test_a_large_party_is_told_how_far_the_forecast_got(gm, words, worker, monkeypatch):
    add_characters(gm, "Soldier", {}, count=40)
    cold = {"length": "1d", "exertion": "rest", "exposure": "frostbite", "strength": 5}
    act(gm, "routine", blocks=[cold])
    preview = words(gm, "skip_preview", span="30 days")
    assert "And 32 more. Rough: only 10 trial runs" in preview
    assert preview.endswith("It gets no further yet. Look further")
    monkeypatch.setattr(forecaster, "_SKIP", forecaster.Depths(Effort(1000), work_per_run=200))
    words(gm, "skip_preview", span="20 days", deepen=1)
    worker.work()
    preview = words(gm, "skip_preview", span="20 days")
    assert "40 trial runs" in preview
    assert preview.endswith("The rest is too much to work out in advance.")
