from datetime import time, timedelta

import pytest

from campaigns.services.clock import controls
from campaigns.services.clock.settling import settle
from campaigns.services.errors import Refusal
from campaigns.timekeeping.pace import RealTime, Scheduled
from rules.quantities.durations import DAY, HOUR, WEEK
from tests.support.table import act, add, board, body, now, pains, skip


@pytest.fixture
def cut(gm, ada):
    return act(gm, "wound", who=ada, name="Sword cut", kind="open", pain=2)


def dangers(member):
    hold = board(member).clock.hold
    return hold and [danger.text for danger in hold.dangers]


def carry_on(gm, **options):
    controls.carry_on(gm, board(gm).clock.hold.stamp, **options)


def test_a_skip_holds_before_critical_on_going_down_and_before_death(gm, ada, cut):
    skip(gm, "3 weeks")
    assert (now(gm), dangers(gm)) == (2 * HOUR - 1, ["Ada’s sword cut is about to turn critical."])
    carry_on(gm)
    assert (now(gm), dangers(gm)) == (3 * HOUR, ["Ada has gone down."])
    carry_on(gm)
    assert (now(gm), dangers(gm)) == (4 * HOUR - 1, ["Ada is about to die of sword cut."])
    carry_on(gm)
    assert (now(gm), dangers(gm), body(gm, ada).state) == (3 * WEEK, None, "dead")


def test_skipping_again_is_not_letting_it_happen(gm, ada, cut):
    skip(gm, "3 weeks")
    skip(gm, "1h")
    assert (now(gm), pains(gm, ada)) == (2 * HOUR - 1, [3])


def test_the_stops_short_of_death_can_be_waived_for_the_rest_of_a_skip(gm, cut):
    skip(gm, "3 weeks")
    carry_on(gm, only_death_stops=True)
    assert now(gm) == 4 * HOUR - 1


def test_once_treated_the_skip_can_go_on(gm, ada, bo, cut):
    skip(gm, "3 weeks")
    act(gm, "treat", who=ada, target=cut, healer=bo)
    assert dangers(gm) == []
    carry_on(gm)
    assert (now(gm), pains(gm, ada), body(gm, ada).penalty()) == (3 * WEEK, [], 0)


def test_a_click_on_an_outdated_warning_lets_nothing_new_happen(gm, ada, cut):
    skip(gm, "3 weeks")
    stamp = board(gm).clock.hold.stamp
    controls.carry_on(gm, stamp)
    with pytest.raises(Refusal, match="changed"):
        controls.carry_on(gm, stamp)
    assert now(gm) == 3 * HOUR


def test_it_foresees_a_death_that_dice_decide(gm, ada):
    act(gm, "expose", who=ada, type="frostbite", strength=20)
    skip(gm, "1d")
    assert (now(gm), dangers(gm)) == (HOUR - 1, ["Ada is about to die of frostbite."])
    assert not gm.campaign.rolls.exists()


def test_npcs_do_not_stop_it(gm):
    goblin = add(gm, "Goblin", npc=True)
    act(gm, "wound", who=goblin, kind="open", pain=2)
    skip(gm, "1d")
    assert (now(gm), body(gm, goblin).state) == (DAY, "dead")


def test_it_can_be_turned_off(gm, ada, cut):
    controls.change_settings(gm, safety_stop=False)
    skip(gm, "1d")
    assert body(gm, ada).state == "dead"


def test_held_time_is_never_charged(gm, ada, bo, cut, time_machine):
    time_machine.move_to(gm.campaign.created_at, tick=False)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    time_machine.shift(timedelta(days=2))
    act(gm, "treat", who=ada, target=cut, healer=bo)
    time_machine.shift(timedelta(days=1))
    carry_on(gm)
    time_machine.shift(timedelta(hours=1))
    settle(gm.campaign_id)
    assert now(gm) == 3 * HOUR


def test_a_scheduled_step_that_was_cut_short_is_finished_but_no_later_one(
    gm, ada, bo, cut, time_machine
):
    time_machine.move_to(gm.campaign.created_at, tick=False)
    controls.set_pace(gm, Scheduled(frozenset(range(7)), time(20), "UTC", 8 * HOUR), start=True)
    time_machine.shift(timedelta(days=3))
    act(gm, "treat", who=ada, target=cut, healer=bo)
    carry_on(gm)
    assert (now(gm), board(gm).clock.status) == (8 * HOUR, "running")


def test_players_are_told_why_unless_it_is_a_secret(gm, player, other_player, ada, bo):
    act(gm, "poison", who=ada, name="Hemlock", pain=6, delay="1h")
    controls.set_pace(gm, RealTime(HOUR))
    skip(gm, "1d")
    assert dangers(gm) == ["Ada is about to die of hemlock."]
    for member in (player, other_player):
        assert (dangers(member), board(member).clock.summary) == (None, "paused")


def test_a_fight_that_breaks_out_during_a_hold_keeps_the_clock_from_running_on(
    gm, ada, bo, cut, time_machine
):
    time_machine.move_to(gm.campaign.visited_at, tick=False)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    time_machine.shift(timedelta(hours=3))
    act(gm, "wound", who=bo, kind="closed", pain=1, combat=True)
    carry_on(gm)
    assert (pains(gm, ada), board(gm).clock.status) == ([4], "paused")
