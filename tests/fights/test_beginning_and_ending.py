import pytest

from campaigns.models import Party
from campaigns.services.characters import editing
from campaigns.services.clock import controls
from campaigns.services.fights.foes import add_foes
from campaigns.services.history import changes, corrections
from campaigns.timekeeping.pace import RealTime
from rules.common.fights import Fight
from rules.quantities.durations import DAY
from tests.support.table import act, board, campaign_state, journal


@pytest.fixture
def running(gm, ada):
    controls.set_pace(gm, RealTime(1), start=True)


def undo(gm, key):
    corrections.commit(gm, changes.undoing(key))


def test_a_running_clock_waits_for_the_fight_and_runs_on_after_it(gm, running):
    act(gm, "begin_combat")
    assert board(gm).clock.summary == "paused for the fight"
    controls.skip(gm, controls.one_round)
    ended = act(gm, "end_combat")
    assert board(gm).clock.status == "running"
    undo(gm, ended)
    assert board(gm).clock.summary == "paused for the fight"
    act(gm, "end_combat")
    assert board(gm).clock.status == "running"


def test_undoing_a_round_does_not_forget_that_the_clock_was_running(gm, running):
    act(gm, "begin_combat")
    controls.skip(gm, controls.one_round, key="theround")
    undo(gm, "theround")
    act(gm, "end_combat")
    assert board(gm).clock.status == "running"


def test_undoing_the_beginning_lets_the_clock_run_on(gm, running):
    undo(gm, act(gm, "begin_combat"))
    assert board(gm).clock.status == "running"


def test_a_clock_that_was_paused_stays_paused_after_the_fight(gm, running):
    controls.pause(gm)
    act(gm, "begin_combat")
    act(gm, "end_combat")
    assert board(gm).clock.summary == "paused"


def test_a_blow_in_combat_that_pauses_the_clock_begins_a_fight(gm, ada, running):
    act(gm, "wound", who=ada, kind="closed", pain=1, combat=True)
    assert Fight.of(campaign_state(gm).live[0]).under_way
    act(gm, "end_combat")
    assert board(gm).clock.status == "running"


def test_a_clock_left_paused_by_a_fight_long_over_only_says_that_it_is_paused(gm, running):
    controls.pause(gm)
    gm.campaign.parties.update(paused_for=Party.Pause.FIGHT)
    assert board(gm).clock.summary == "paused"


def test_cleared_foes_leave_the_state_keep_their_names_and_come_back_on_undo(gm, ada):
    first, second = add_foes(gm, "Goblin", {}, count=2, begin=True)
    ended = act(gm, "end_combat", clears=[first, ada], captives=[second])
    party = campaign_state(gm).live[0]
    assert (list(party.bodies), party.retired) == ([ada, second], {})
    assert not party.bodies[second].scores.foe
    assert {"Goblin 1: Leaves play.", "Goblin 2: No longer a foe."} <= set(journal(gm))
    undo(gm, ended)
    bodies = campaign_state(gm).live[0].bodies
    assert bodies[first].scores.foe
    assert bodies[second].scores.foe


def test_a_hidden_foe_that_is_cleared_away_stays_hidden(gm, player, ada):
    (lurker,) = add_foes(gm, "Lurker", {}, hidden=True, begin=True)
    act(gm, "end_combat", clears=[lurker])
    assert lurker in campaign_state(gm).hidden
    assert "Lurker" not in str(journal(player))


def test_cleared_foes_take_up_neither_room_nor_numbers(gm, monkeypatch):
    monkeypatch.setattr(editing, "MOST_IN_A_CAMPAIGN", 2)
    act(gm, "end_combat", clears=add_foes(gm, "Goblin", {}, count=2))
    again = gm.campaign.characters.filter(key__in=add_foes(gm, "goblin", count=2))
    assert sorted(each.name for each in again) == ["Goblin 1", "Goblin 2"]


def test_a_danger_that_was_seen_to_is_not_shown_during_a_fight(gm, ada):
    cut = act(gm, "wound", who=ada, kind="open", pain=2)
    controls.skip(gm, controls.by(DAY))
    act(gm, "begin_combat")
    assert board(gm).clock.hold.dangers
    act(gm, "remove", who=ada, target=cut)
    assert board(gm).clock.hold is None
    act(gm, "end_combat")
    assert board(gm).clock.hold.remaining
