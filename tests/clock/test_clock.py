from datetime import UTC, datetime, time, timedelta

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.services.clock import controls, running
from campaigns.services.clock.settling import settle
from campaigns.services.errors import CatchingUp, NotAllowed, Refusal
from campaigns.timekeeping.pace import RealTime, Scheduled
from rules.quantities.durations import DAY, HOUR
from tests.support.table import act, add, board, journal, now, pains, skip

EVERY_DAY = frozenset(range(7))


@pytest.fixture(autouse=True)
def wall(time_machine, gm):
    time_machine.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False)
    Campaign.objects.update(visited_at=datetime.now(UTC))
    return time_machine


def wait(wall, member, **span):
    """Let real time pass with the server down, then have the worker look once."""
    wall.shift(timedelta(**span))
    settle(member.campaign_id)


def due_at(member):
    return Campaign.objects.get(pk=member.campaign_id).due_at


def test_the_manual_steps_follow_the_settings(gm):
    controls.change_settings(gm, round_length=6, start_time=time(22), dawn=time(5, 30))
    controls.skip(gm, controls.one_round)
    assert now(gm) == 6
    controls.skip(gm, controls.dawn)
    assert gm.campaign.dates.show(now(gm)) == "Day 2, 05:30"


def test_only_a_gm_moves_the_clock(gm, player):
    with pytest.raises(NotAllowed):
        controls.skip(player, controls.by(HOUR))
    assert now(gm) == 0


def test_a_skip_sent_twice_is_made_once(gm):
    controls.skip(gm, controls.by(HOUR), key="same")
    controls.skip(gm, controls.by(HOUR), key="same")
    assert now(gm) == HOUR


def test_next_event_passes_over_what_players_cannot_see(gm, ada):
    lurker = add(gm, "Lurker", npc=True, hidden=True)
    act(gm, "wound", who=lurker, kind="open", pain=0)
    act(gm, "disease", who=ada, pain=1, delay="2d", healing="1d")
    controls.skip(gm, controls.next_event)
    assert now(gm) == 2 * DAY


def test_next_event_says_when_there_is_none(gm, ada):
    with pytest.raises(Refusal, match="Nothing"):
        controls.skip(gm, controls.next_event)


def test_a_running_clock_is_due_only_at_its_next_event(gm, ada):
    act(gm, "wound", who=ada, kind="open", pain=0)
    controls.set_pace(gm, RealTime(2 * HOUR), start=True)
    assert due_at(gm) == datetime.now(UTC) + timedelta(minutes=30)


def test_a_server_that_was_down_comes_back_as_if_it_never_stopped(gm, ada, wall):
    act(gm, "wound", who=ada, name="Cut", kind="open", pain=0)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    wait(wall, gm, hours=3)
    assert (now(gm), pains(gm, ada)) == (3 * HOUR, [3])
    assert [line.at for line in board(gm).journal[:3]] == [3 * HOUR, 2 * HOUR, HOUR]


def test_a_page_is_right_with_the_worker_down(gm, player, ada, wall):
    act(gm, "wound", who=ada, kind="open", pain=0)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    wall.shift(timedelta(hours=2))
    assert board(player).characters[0].penalty == -2


def test_each_missed_scheduled_step_counts_once(gm, wall):
    controls.set_pace(gm, Scheduled(EVERY_DAY, time(20), "Europe/Berlin", 8 * HOUR), start=True)
    wait(wall, gm, days=3)
    settle(gm.campaign_id)
    assert now(gm) == 3 * 8 * HOUR


@pytest.mark.parametrize("eve", [datetime(2027, 3, 27, 12), datetime(2027, 10, 30, 12)])  # noqa: DTZ001
def test_a_half_past_two_schedule_fires_once_on_a_daylight_saving_night(gm, wall, eve):
    wall.move_to(eve.replace(tzinfo=UTC))
    controls.set_pace(gm, Scheduled(EVERY_DAY, time(2, 30), "Europe/Berlin", HOUR), start=True)
    for _ in range(96):
        wait(wall, gm, minutes=15)
    assert now(gm) == HOUR


def test_a_pause_lasts_through_a_settings_change_and_is_never_charged(gm, wall):
    controls.set_pace(gm, RealTime(HOUR), start=True)
    wall.shift(timedelta(hours=1))
    controls.pause(gm)
    wait(wall, gm, days=2)
    controls.set_pace(gm, RealTime(2 * HOUR))
    controls.change_settings(gm, round_length=10)
    wait(wall, gm, days=2)
    assert (now(gm), board(gm).clock.status, due_at(gm)) == (HOUR, "paused", None)
    controls.run(gm)
    wait(wall, gm, hours=1)
    assert now(gm) == 3 * HOUR


def test_a_new_pace_applies_only_from_now(gm, wall):
    controls.set_pace(gm, RealTime(HOUR), start=True)
    wall.shift(timedelta(hours=2))
    controls.set_pace(gm, RealTime(10 * HOUR))
    wait(wall, gm, hours=1)
    assert now(gm) == 12 * HOUR


def test_a_running_clock_goes_on_from_the_end_of_a_skip(gm, wall):
    controls.set_pace(gm, RealTime(HOUR), start=True)
    skip(gm, "1d")
    wait(wall, gm, hours=1)
    assert now(gm) == DAY + HOUR


def test_a_clock_pauses_after_thirty_days_without_a_visit(gm, wall):
    controls.set_pace(gm, RealTime(HOUR), start=True)
    wait(wall, gm, days=45)
    assert (now(gm), board(gm).clock.status) == (30 * DAY, "paused")


@pytest.mark.parametrize(
    ("headers", "status"), [({}, "running"), ({"hx-request": "true"}, "paused")]
)
def test_opening_any_page_is_a_visit_but_a_forgotten_tab_is_not(
    gm, wall, client_for, headers, status
):
    controls.set_pace(gm, RealTime(HOUR), start=True)
    wait(wall, gm, days=20)
    client_for(gm).get(reverse("characters", args=[gm.campaign_id]), headers=headers)
    wait(wall, gm, days=20)
    assert board(gm).clock.status == status


def test_combat_pauses_the_clock_unless_nobody_sees_it(gm, ada):
    lurker = add(gm, "Lurker", npc=True, hidden=True)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    act(gm, "wound", who=lurker, kind="closed", pain=1, combat=True)
    assert board(gm).clock.status == "running"
    act(gm, "wound", who=ada, kind="closed", pain=1, combat=True)
    assert board(gm).clock.summary == "paused for the fight"


def test_a_system_clock_that_steps_backward_takes_no_game_time_back(gm, wall):
    controls.set_pace(gm, RealTime(HOUR), start=True)
    wait(wall, gm, hours=2)
    wait(wall, gm, hours=-1)
    assert now(gm) == 2 * HOUR
    wait(wall, gm, hours=2)
    assert now(gm) == 3 * HOUR


class TestLongSkip:
    @pytest.fixture(autouse=True)
    def under_way(self, gm, ada, monkeypatch):
        monkeypatch.setattr(running, "SLICE", 100)
        act(gm, "expose", who=ada, type="hypothermia", strength=3)
        controls.skip(gm, controls.by(30 * DAY))

    def test_it_is_left_to_the_worker_and_shows_its_progress(self, gm):
        assert due_at(gm) <= datetime.now(UTC)
        assert 0 < board(gm).clock.progress < 100
        while due_at(gm):
            settle(gm.campaign_id)
        assert (now(gm), journal(gm)[-1]) == (30 * DAY, "The clock is moved on by 30 d.")

    def test_it_can_be_stopped(self, gm):
        controls.pause(gm)
        reached = now(gm)
        settle(gm.campaign_id)
        assert 0 < now(gm) == reached < 30 * DAY

    def test_it_is_not_made_again_by_a_late_repeat(self, gm):
        key = gm.campaign.parties.get().skip_key
        controls.pause(gm)
        skip(gm, "1h")
        reached = now(gm)
        controls.skip(gm, controls.by(30 * DAY), key=key)
        assert (now(gm), due_at(gm)) == (reached, None)

    def test_actions_wait_for_it(self, gm, ada):
        with pytest.raises(CatchingUp):
            act(gm, "shelter", who=ada)
