"""A forecast's words say what its figures mean."""

import re

import pytest

from campaigns.services.clock import controls
from tests.support.table import act, add, skip

CHANCE = r"(?:about|over|under) \d+%"


@pytest.fixture
def held_cut(gm, ada):
    cut = act(gm, "wound", who=ada, kind="open", pain=2)
    skip(gm, "1d")
    return cut


def test_the_banner_gives_the_whole_chance_as_the_skip_preview_does(gm, ada, words):
    for name in ("Ague", "Flux", "Pox"):
        fever = {"pain": 3, "progression": "10h", "healing": "1d", "name": name}
        target = act(gm, "disease", who=ada, **fever)
        act(gm, "treat", who=ada, target=target, healer=add(gm, "Healer", healing=9, npc=True))
    alone, whole = re.findall(CHANCE, words(gm, "dangers"))[:2]
    preview = words(gm, "skip_preview", span="2 weeks")
    assert alone != whole
    assert f"and {whole} within" in words(gm, "dangers")
    assert f"({whole}): most likely, " in preview


def test_a_healthy_companion_may_catch_it_and_is_not_fit_again(gm, ada, bo, words):
    act(gm, "disease", who=ada, name="Cholera", pain=1, strength=4, healing="1d", contagion=30)
    prognosis = words(gm, "prognosis", patient=bo).partition("Draw: Marching on")[0]
    assert "may catch cholera" in prognosis
    assert "otherwise stays fit" in prognosis
    assert "fit again" not in prognosis
    assert re.search(
        rf"Bo may catch cholera after [^;]*{CHANCE}\)\.", words(gm, "skip_preview", span="3 weeks")
    )


def test_one_who_is_down_goes_down_again(gm, ada, words):
    act(gm, "condition", who=ada, pain=5, healing="10m")
    act(gm, "set", who=ada, water=0)
    assert re.search("up again in [^·]*· down again in", words(gm, "prognosis"))
    assert "comes round, but goes down again" in words(gm, "skip_preview", span="2 weeks")


@pytest.mark.parametrize(
    ("ability", "said"),
    [
        (18, "The danger has been seen to."),
        (10, "Ada is being treated, but its chance is 75%."),
        (0, "Ada is being treated, but it cannot succeed."),
    ],
)
def test_a_danger_is_seen_to_only_by_a_treatment_that_is_sure(
    gm, ada, bo, held_cut, words, ability, said
):
    act(gm, "treat", who=ada, target=held_cut, healer=bo, ability=ability)
    assert f"{said} The clock waits for you." in words(gm, "board")


def test_turning_the_stop_off_sees_to_nothing(gm, held_cut, words):
    controls.change_settings(gm, safety_stop=False)
    assert "The safety stop is off" in words(gm, "board")


def test_putting_a_danger_off_does_not_see_to_it(gm, ada, held_cut, words):
    act(gm, "set_pain", who=ada, target=held_cut, pain=1)
    assert "there is still danger ahead" in words(gm, "board")
