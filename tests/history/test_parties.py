import pytest

from campaigns.services.characters import parties
from campaigns.services.clock import controls, running
from campaigns.services.clock.settling import settle
from campaigns.timekeeping.pace import RealTime
from rules.common.supplies import Supplies
from rules.quantities.durations import DAY, HOUR
from tests.support.table import act, add, board, campaign_state, journal, now, skip

pytestmark = pytest.mark.both_databases


@pytest.fixture
def camp(gm, ada, bo):
    return campaign_state(gm).live[0].id


@pytest.fixture
def scouts(gm, camp, bo):
    return parties.split(gm, [bo], "Scouts")


def test_a_split_sent_twice_makes_one_party(gm, visit, camp, bo):
    page = visit("parties")
    assert "Parties" not in page.text
    for _ in range(2):
        landed = page.press("Split them off", members=[bo], name="Scouts")
        assert landed.soup.select_one("[aria-label=Parties] [aria-current]").text == "Scouts"
    assert len(campaign_state(gm).live) == 2


def test_someone_has_to_stay(visit, ada, bo):
    page = visit("parties").press("Split them off", members=[ada, bo], name="All")
    assert "Someone has to stay behind." in page.text
    assert page.value("name") == ["All"]


def test_a_party_can_be_renamed(gm, visit, camp, scouts):
    visit("parties", party=camp).press("Rename", name="Camp")
    assert board(gm).parties == [(camp, "Camp"), (scouts, "Scouts")]


def test_the_whole_journal_says_whose_clock_moved(gm, visit, scouts):
    skip(gm, "1h", scouts)
    assert "Scouts · The clock is moved on by 1 h." in visit("journal").text


def test_scouts_remember_the_story_until_they_left_and_learn_the_rest_on_their_return(
    gm, other_player, camp, ada, bo
):
    act(gm, "wound", who=ada, name="Before", kind="closed", pain=1)
    scouts = parties.split(gm, [bo], "Scouts")
    act(gm, "wound", who=ada, name="After", kind="closed", pain=1)
    assert [line for line in journal(other_player) if "light" in line] == ["Ada: Before: light."]
    parties.join(gm, camp, scouts)
    assert "Ada: After: light." in journal(other_player)


def test_a_join_whose_preview_is_stale_is_shown_afresh(gm, visit, camp, scouts):
    page = visit("join_parties", camp, scouts)
    skip(gm, "3d", camp)
    page = page.press("Join them")
    assert "Something has changed" in page.text
    assert now(gm, scouts) == 0
    assert "together again" in page.press("Join them").text
    assert (len(campaign_state(gm).live), now(gm)) == (1, 3 * DAY)


def test_a_join_left_to_the_worker_is_finished_from_the_board(
    gm, visit, camp, scouts, bo, monkeypatch
):
    skip(gm, "1d", camp)
    act(gm, "expose", who=bo, type="frostbite", strength=0)
    monkeypatch.setattr(running, "SLICE", 8)
    assert (
        "The join is not finished." in visit("join_parties", camp, scouts).press("Join them").text
    )
    while now(gm, scouts) < DAY:
        settle(gm.campaign_id)
    assert "Scouts can now join The party." in visit("board").text
    visit("join_parties", scouts, camp).press("Join them")
    assert (len(campaign_state(gm).live), board(gm).meetings) == (1, [])


def test_a_held_join_can_be_called_off(gm, player, visit, camp, scouts, bo):
    skip(gm, "1d", camp)
    act(gm, "wound", who=bo, kind="open", pain=2)
    page = visit("join_parties", camp, scouts).press("Join them")
    assert board(player).meetings == []
    page.press("Call it off")
    assert (board(gm).meetings, board(gm, scouts).clock.hold) == ([], None)


def test_a_join_is_restored_from_before_the_others_moved_on(gm, visit, camp, scouts, monkeypatch):
    monkeypatch.setattr("campaigns.services.storing.WORK_PER_CHECKPOINT", 1)
    parties.join(gm, camp, scouts, key="thejoin")
    visit("undo", "thejoin").press("Undo it")
    skip(gm, "2h", scouts)
    page = visit("restore", "thejoin")
    assert "No longer possible Skip of 2 h" in page.text
    page.press("Restore it")
    assert [party_state.now for party_state in campaign_state(gm).live] == [0]


def test_a_running_clock_pauses_for_those_who_join_it_from_a_standstill(gm, camp, scouts):
    controls.set_pace(gm, RealTime(HOUR, "UTC"), camp, start=True)
    parties.join(gm, camp, scouts)
    assert board(gm).clock.status == "paused"


def test_hidden_npcs_leave_and_return_without_a_trace(gm, player, camp, time_machine):
    time_machine.move_to(gm.campaign.visited_at, tick=False)
    spy = add(gm, "Spy", npc=True, hidden=True)
    act(gm, "supply", food=10)
    controls.set_pace(gm, RealTime(HOUR, "UTC"), start=True)
    lair = parties.split(gm, [spy], "Lair")
    controls.pause(gm, lair)
    time_machine.shift(HOUR)
    before = board(player)
    assert parties.join(gm, camp, lair)
    assert (board(player), before.clock.status) == (before, "running")


def test_after_a_join_the_journal_still_says_whose_food_ran_out(gm, player, visit, camp, scouts):
    act(gm, "supply", scouts, food=1)
    skip(gm, "2d", scouts)
    parties.join(gm, camp, scouts)
    skip(gm, "1h")
    for member in (gm, player):
        assert "Scouts: The food has run out." in journal(member)
        assert "The party: The clock is moved on by 2 d." in journal(member)
        assert journal(member)[-1] == "The clock is moved on by 1 h."
    assert "Scouts · The food has run out." in visit("journal").text


def test_a_join_shows_the_stocks_that_it_will_pool(gm, visit, camp, scouts):
    act(gm, "supply", camp, food=10)
    act(gm, "supply", scouts, food=5, water=40)
    skip(gm, "2d", camp)
    page = visit("join_parties", camp, scouts)
    page.press("Join them")
    [party_state] = campaign_state(gm).live
    food, water = (
        float(Supplies.of(party_state).stocks[name].left(party_state.now))
        for name in ("food", "water")
    )
    assert 0 < food < 15
    assert f"{water:g} litres of water" in page.text
    assert f"{food:g} rations of food" in page.text


def test_a_second_party_of_one_name_is_refused(gm, visit, camp, scouts):
    cy = add(gm, "Cy")
    for page in (
        visit("parties", party=camp).press("Split them off", members=[cy], name="scouts"),
        visit("parties", party=camp).press("Rename", name="SCOUTS"),
    ):
        assert "Another party has that name." in page.text
    assert board(gm).parties == [(camp, "The party"), (scouts, "Scouts")]


def test_parties_that_do_share_a_name_are_numbered_for_those_who_see_both(
    gm, other_player, camp, scouts
):
    gm.campaign.parties.update(name="Scouts")
    assert board(gm).parties == [(camp, "Scouts"), (scouts, "Scouts (2)")]
    assert board(other_player).clock.name == "Scouts"
