"""Who hears what when a request is answered."""

from datetime import timedelta

import pytest

from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.clock import controls
from campaigns.services.history import changes, corrections
from campaigns.services.requests import asking
from campaigns.services.requests.approving import approve, decline
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.alerts.helpers import alerts
from tests.requests.helpers import ask, inbox, refusal
from tests.support.table import board, draft, skip

PLEA = "Ada asks Bo to treat Ada’s Sword cut."


@pytest.fixture
def plea(player, ada, bo, cut):
    return ask(player, "treat", who=ada, target=cut, healer=bo)


def test_an_approval_on_a_running_clock_is_told_to_the_asker_alone(
    gm, player, other_player, plea, time_machine
):
    controls.set_pace(gm, RealTime(HOUR), start=True)
    time_machine.move_to(gm.campaign.parties.get().anchor_real + timedelta(minutes=20))
    approve(gm, plea, when_asked=True)
    assert gm.campaign.actions.get(key=plea).late
    assert alerts(player) == [[f"Your request was approved: {PLEA}"]]
    assert alerts(gm) == [[f"A request waits: {PLEA} It has been approved since."]]
    assert alerts(other_player) == []


def test_an_approval_that_takes_back_what_was_told_is_announced(gm, other_player, plea):
    change_preferences(gm, safety_stop=False)
    skip(gm, "3h")
    assert "Goes down" in alerts(other_player)[0][0]
    approve(gm, plea, when_asked=True)
    assert alerts(other_player)[-1][0] == "Correction: the past has been changed."


def test_a_late_entry_is_announced_only_if_it_changes_how_things_stand(gm, player, ada):
    skip(gm, "1h")
    corrections.commit(gm, changes.backdating(draft(gm, "note", note="We set out."), 0))
    assert alerts(player) == []
    corrections.commit(
        gm, changes.backdating(draft(gm, "wound", who=ada, kind="closed", pain=1), 0)
    )
    assert alerts(player)[0][-1].startswith("Ada is now hurt, penalty −1. Wound: light, gone Day")


def test_the_asker_hears_why_it_was_declined_and_only_once(gm, player, other_player, plea):
    decline(gm, plea, "Bo is asleep.")
    decline(gm, plea, "Bo is asleep.")
    assert alerts(player) == [[f"Your request was declined: {PLEA} “Bo is asleep.”"]]
    assert alerts(other_player) == []


def test_the_same_request_waits_once_and_can_be_made_again_later(gm, player, ada, bo, cut, plea):
    again = {"who": ada, "target": cut, "healer": bo, "note": "Please!"}
    assert "already" in refusal(player, "treat", **again)[1]
    asking.withdraw(player, plea)
    ask(player, "treat", **again)
    assert (inbox(gm), alerts(player)) == ([("waiting", PLEA)], [])


def test_a_second_blow_like_the_first_takes_a_remark(gm, player, ada):
    ask(player, "fall", who=ada, metres=3)
    assert "remark" in refusal(player, "fall", who=ada, metres=3)[1]
    ask(player, "fall", who=ada, metres=3, note="And again.")
    assert len(inbox(gm)) == 2


@pytest.mark.parametrize("when_asked", [False, True])
def test_an_approved_request_stands_under_the_askers_name(gm, player, ada, when_asked):
    report = ask(player, "wound", who=ada, kind="closed", strength=1)
    skip(gm, "1 min")
    approve(gm, report, when_asked=when_asked)
    assert {line.signed for line in board(gm).journal if line.action == report} == {
        player.user.username
    }
