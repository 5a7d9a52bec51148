import pytest

from campaigns.services.characters import parties
from campaigns.services.clock import controls
from campaigns.timekeeping.pace import RealTime
from rules.common.supplies import Supplies
from rules.quantities.durations import DAY, HOUR
from tests.support.table import act, board, body, campaign_state, pains, skip

pytestmark = pytest.mark.both_databases


def test_the_form_offers_the_party_as_it_stood(visit, bled_out):
    assert "Nobody has anything" in visit("action", "treat").text
    assert "Ada: Cut (serious)" in visit("action", "treat", when="Day 1 09:30").text


def test_furs_put_on_late_are_previewed_and_then_marked_late(gm, player, visit, ada):
    act(gm, "expose", who=ada, type="frostbite", strength=3)
    skip(gm, "2d")
    page = visit("action", "set", when="Day 1 08:00").press("Preview", protection=5)
    assert "Frostbite" in page.soup.select_one("#review").text
    assert pains(gm, ada)
    page.press("Enter it late")
    page.press("Enter it late")
    assert pains(gm, ada) == []
    assert [line.late for line in board(player).journal if "rotection" in line.text] == [True]


def test_scores_are_backdated_in_the_same_form(gm, visit, ada):
    skip(gm, "1d")
    visit("action", "set", when="3 hours ago").press("Preview", health=5).press("Enter it late")
    assert (body(gm, ada).scores.health, gm.campaign.actions.get(do="set").at) == (5, 21 * HOUR)


def test_a_wound_can_be_cleaned_after_its_check_has_passed(gm, visit, ada):
    act(gm, "wound", who=ada, kind="open", pain=0, tags=["dirty"])
    skip(gm, "3d")
    visit("action", "clean", when="Day 1 08:05").press("Preview").press("Enter it late")
    assert gm.campaign.actions.get(do="clean").late


def test_a_form_edited_after_its_preview_is_previewed_again(gm, visit, ada):
    skip(gm, "1d")
    page = visit("action", "wound", when="1 hour ago").press("Preview", pain=0)
    assert "Ada would be dead" in page.press("Enter it late", pain=6).text
    assert pains(gm, ada) == []


def test_a_running_clock_does_not_move_the_moment(gm, visit, ada, time_machine):
    time_machine.move_to(gm.campaign.visited_at, tick=False)
    skip(gm, "1d")
    controls.set_pace(gm, RealTime(HOUR, "UTC"), start=True)
    page = visit("action", "drink").press("Apply", when="2 hours ago")
    time_machine.shift(600)
    page.press("Enter it late")
    assert gm.campaign.actions.get(do="drink").at == DAY - 2 * HOUR


def test_choosing_a_moment_keeps_what_was_typed_and_applies_nothing(gm, visit, ada, bo):
    skip(gm, "1d")
    typed = {"who": [bo], "name": "Spear", "strength": "4", "when": "noon", "redraw": 1}
    page = visit("action", "wound").press("Apply", **typed)
    kept = [page.value(name) for name in ("who", "name", "when")]
    assert (kept, pains(gm, bo)) == ([[bo], ["Spear"], ["Day 1, 12:00"]], [])


def test_a_moment_that_cannot_be_read_applies_nothing(gm, visit, ada):
    page = visit("action", "wound").press("Apply", pain=1, when="whenever")
    assert "is not a date" in page.text
    assert (page.value("when"), page.value("pain"), pains(gm, ada)) == (["whenever"], ["1"], [])


def test_a_moment_that_is_still_to_come_makes_a_plan_and_applies_nothing_yet(gm, visit, ada):
    page = visit("action", "wound").press("Apply", pain=1, when="Day 9 10:00")
    assert "planned, 8 d 2 h ahead" in page.text
    assert pains(gm, ada) == []


def test_those_who_were_apart_then_can_be_chosen(gm, visit, ada, bo):
    scouts = parties.split(gm, [bo], "Scouts")
    act(gm, "wound", who=bo, name="Arrow", kind="closed", pain=2)
    skip(gm, "5h", scouts)
    parties.join(gm, campaign_state(gm).live[0].id, scouts)
    page = visit("action", "heal", when="Day 1 10:00")
    page.press("Preview").press("Enter it late")
    assert (pains(gm, bo), gm.campaign.actions.get(do="heal").party) == ([1], scouts)


def test_supplies_from_before_a_split_go_to_the_party_that_it_was(gm, visit, ada, bo):
    skip(gm, "2h")
    scouts = parties.split(gm, [bo], "Scouts")
    page = visit("action", "supply", party=scouts, when="1 hour ago")
    page.press("Preview", food=10).press("Enter it late")
    food = [Supplies.of(each).stocks["food"].left(each.now) for each in campaign_state(gm).live]
    assert list(map(round, food)) == [5, 5]
