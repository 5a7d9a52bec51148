import json
import re
from datetime import UTC, datetime

import pytest
from django.urls import reverse

from campaigns.services.characters.editing import add_characters
from campaigns.services.clock import controls
from campaigns.timekeeping.pace import RealTime
from rules.pain.conditions import Conditions
from tests.forecast.staging import CALM
from tests.support.table import act, add, body, plan, skip

LORE = {"antidote": "Charcoal", "antidote_factor": 3}
POISONING = {"do": "poison", "pain": 2, "progression": "1h", "lore": LORE}


@pytest.fixture
def bite(gm, ada):
    return act(gm, "wound", who=ada, kind="open", pain=3, name="Wolf bite")


@pytest.fixture
def press_remedy(gm, fragment, client_for):
    def press(place=0):
        fields = json.loads(re.findall(r"hx-vals='([^']+)'", fragment(gm, "dangers"))[place])
        answer = client_for(gm).post(reverse("move", args=[gm.campaign_id]), fields)
        assert answer.status_code == 200

    return press


def test_with_no_danger_there_is_no_banner(gm, ada, words):
    act(gm, "wound", who=ada, kind="closed", pain=3)
    assert words(gm, "dangers") == CALM


def test_the_best_healer_is_one_click_away(gm, ada, bite, words, press_remedy):
    add(gm, "Al", healing=9)
    best = add(gm, "Bo", healing=10)
    add(gm, "Spy", healing=18, npc=True, hidden=True)
    assert words(gm, "dangers") == (
        "Ada’s wolf bite turns critical in 1 h. If nothing is done: death in 3 h."
        " Bo treats it · 75% · 1 h"
    )
    press_remedy()
    assert Conditions.of(body(gm, ada)).conditions[0].healer == best
    assert "may turn critical in 2 h. The chance is about 25%." in words(gm, "dangers")


def test_a_held_clock_gets_the_remedy_too(gm, bite, bo, words):
    skip(gm, "1d")
    assert words(gm, "dangers") == (
        "If nothing is done for Ada: death in 2 h. Bo treats it · 100% · 1 h"
    )


@pytest.mark.parametrize(
    ("harm", "label"),
    [
        ({"do": "suffocate"}, "Give air"),
        ({"do": "expose", "type": "frostbite", "strength": 6}, "Take shelter"),
        ({"do": "set", "exertion": "heavy"}, "Let them rest"),
        ({"do": "set", "food": 0, "hunger_factor": "0.1"}, "Give a full ration of food"),
        (POISONING, "Give the antidote"),
    ],
)
def test_the_remedy_fits_the_danger_and_ends_it(gm, ada, harm, label, words, press_remedy):
    act(gm, who=ada, **harm)
    assert label in words(gm, "dangers")
    press_remedy()
    assert words(gm, "dangers") == CALM


def test_one_click_shelters_all_who_are_out_in_the_cold(gm, ada, bo, words, press_remedy):
    for who in (ada, bo):
        act(gm, "expose", who=who, type="frostbite", strength=6)
    assert "Take shelter Shelter everyone" in words(gm, "dangers")
    press_remedy(1)
    assert words(gm, "dangers") == CALM


def test_an_antidote_from_the_banner_is_as_strong_as_the_catalog_says(gm, ada, press_remedy):
    act(gm, who=ada, **POISONING)
    press_remedy()
    assert Conditions.of(body(gm, ada)).conditions[0].antidote == 3


def test_thirst_is_met_with_a_drink_or_a_full_ration(gm, ada, words):
    act(gm, "set", who=ada, water=0)
    assert words(gm, "dangers").endswith("Give a drink Give a full ration of water")


def test_a_danger_beyond_every_healer_leads_to_forms_filled_in(gm, bite, fragment, client_for):
    banner = fragment(gm, "dangers")
    assert "Treat anyway, at 0%" in banner
    forms = [client_for(gm).get(each).text for each in re.findall(r'hx-get="([^"]+)"', banner)]
    assert [f':{bite}" selected' in form for form in forms] == [True, True]


def test_a_player_is_warned_of_their_own_danger_only(player, other_player, bite, bo, words):
    assert words(player, "dangers").endswith("in 1 h. If nothing is done: death in 3 h.")
    assert words(other_player, "dangers") == CALM


def test_a_player_is_not_reassured_by_a_healer_who_may_be_busy(gm, player, ada, bo, words):
    act(gm, "order", who=bo, tends="bleeding")
    assert words(player, "dangers") == CALM
    act(gm, "wound", who=ada, kind="open", pain=2)
    for name in "XYZ":
        act(gm, "wound", who=add(gm, name, npc=True), kind="open", pain=3)
    assert "Ada’s wound" in words(gm, "dangers")
    assert words(player, "dangers") == ("The forecast counts on Bo to treat you.")


def test_a_running_clock_tells_the_readers_own_time(gm, bite, words, time_machine):
    time_machine.move_to(datetime(2020, 1, 1, 12, tzinfo=UTC), tick=False)
    controls.set_pace(gm, RealTime(rate=2 * 3600), start=True)
    time_machine.shift(600)
    assert "critical in 40 min (12:30 your time)" in words(gm, "dangers")


def test_of_many_in_danger_the_nearest_are_named(gm, words):
    for pain in (0, 3, 1, 2, 0):
        act(gm, "wound", who=add(gm, f"P{pain}"), kind="open", pain=pain)
    banner = words(gm, "dangers")
    assert re.findall(r"P\d", banner) == ["P3", "P2", "P1"]
    assert "2 more are in danger." in banner


def test_silence_is_not_passed_off_as_safety(gm, words):
    add_characters(gm, "Soldier", {}, count=40)
    cold = {"length": "1d", "exertion": "rest", "exposure": "frostbite", "strength": 4}
    act(gm, "routine", blocks=[cold])
    assert re.search(r"foreseen only \d+ h ahead", words(gm, "dangers"))


@pytest.mark.parametrize(("batches", "said"), [(1, "Ada goes down"), (6, "can be foreseen only")])
def test_a_crowd_on_the_march_is_warned_of_thirst_or_told_how_far_the_look_went(
    gm, ada, words, batches, said
):
    for _ in range(batches):
        add_characters(gm, "Porter", {"npc": True}, count=30)
    day = [{"length": "8h", "exertion": "moderate"}, {"length": "16h", "exertion": "sleep"}]
    act(gm, "routine", blocks=day)
    act(gm, "supply", water=2 * 9 * (1 + 30 * batches))
    assert said in words(gm, "dangers")


@pytest.mark.parametrize(
    ("chance", "said"),
    [(None, "will catch plague, which then turns"), (50, "may catch plague, which then may turn")],
)
def test_a_disease_that_is_only_planned_is_not_theirs_yet(gm, ada, words, chance, said):
    plague = {"do": "disease", "who": ada, "pain": 3, "progression": "1h", "healing": "9d"}
    plan(gm, "2h", plague, name="Plague", chance=chance)
    assert words(gm, "dangers").startswith(f"Ada {said} critical")


def test_a_disease_that_is_incubating_is_theirs(gm, ada, words):
    act(gm, "disease", who=ada, name="Plague", pain=3, progression="1h", healing="9d", delay="2h")
    assert words(gm, "dangers").startswith("Ada’s plague turns critical")


def test_the_plague_of_a_town_still_ahead_may_be_caught(gm, ada, words):
    plague = {"do": "disease", "pain": 3, "progression": "1h", "healing": "9d"}
    hazard = {"chance": 50, "every": "1h", "step": plague}
    town = {"do": "situation", "who": ada, "place": True, "hazard": hazard}
    plan(gm, "2h", town, name="Tarn", lore={"hazard": "Plague"})
    assert words(gm, "dangers").startswith("Ada may catch plague, which then may turn critical")
