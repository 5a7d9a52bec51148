"""What a clock does by itself is told in the journal, and can be taken back."""

from datetime import UTC, datetime, time, timedelta

import pytest

from campaigns.models import Campaign
from campaigns.services.clock import controls, running
from campaigns.services.clock.sweeping import due_campaigns
from campaigns.services.errors import Refusal
from campaigns.services.history.changes import redoing, undoing
from campaigns.services.history.corrections import commit
from campaigns.sheets.clock.status import hold_stamp
from campaigns.timekeeping.pace import RealTime, Scheduled
from rules.quantities.durations import DAY, HOUR
from tests.support.table import act, board, body, journal, now, skip

pytestmark = pytest.mark.usefixtures("visit")  # which verifies the campaign afterwards

NIGHTLY = Scheduled(frozenset(range(7)), time(20), "UTC", 8 * HOUR)
STEP = "The clock is moved on by 8 h."


@pytest.fixture(autouse=True)
def wall(time_machine, gm):
    time_machine.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False)
    Campaign.objects.update(visited_at=datetime.now(UTC))
    return time_machine


def wait(wall, gm, days):
    wall.shift(timedelta(days=days))
    while due_campaigns().exists():
        board(gm)


def steps(gm):
    return [(line.at, line.struck) for line in board(gm, lines=99).journal if line.text == STEP]


@pytest.mark.parametrize("work", [5, 4000])
def test_each_scheduled_step_leaves_one_line_however_it_is_settled(
    gm, ada, wall, monkeypatch, work
):
    monkeypatch.setattr(running, "SLICE", work)
    act(gm, "expose", who=ada, type="frostbite", strength=-9)
    controls.set_pace(gm, NIGHTLY, start=True)
    wait(wall, gm, days=1)
    wait(wall, gm, days=2)
    assert steps(gm) == [(24 * HOUR, ""), (16 * HOUR, ""), (8 * HOUR, "")]


def test_a_step_is_not_signed_by_whoever_happened_to_settle_it(gm, visit, ada, wall):
    controls.set_pace(gm, NIGHTLY, start=True)
    wall.shift(timedelta(days=1))
    act(gm, "drink", who=ada)
    page = visit("entry", gm.campaign.actions.get(do="skip").key)
    assert "Scheduled step of 8 h" in page.text
    assert "entered by the schedule" in page.text


def test_a_scheduled_step_can_be_undone(gm, ada, wall):
    controls.set_pace(gm, NIGHTLY, start=True)
    wait(wall, gm, days=2)
    commit(gm, undoing(board(gm).latest_action.action))
    assert (now(gm), board(gm).clock.status) == (8 * HOUR, "paused")


def test_the_steps_since_a_skip_are_undone_and_restored_with_it(gm, ada, wall):
    controls.set_pace(gm, NIGHTLY, start=True)
    skip(gm, "1d", key="theskip")
    wait(wall, gm, days=2)
    before = journal(gm)

    assert commit(gm, undoing("theskip")).needs_a_look
    assert (now(gm), steps(gm)) == (0, [(0, "undone by gwen")] * 2)
    commit(gm, redoing("theskip"))
    assert (now(gm), journal(gm)) == (DAY + 16 * HOUR, before)

    act(gm, "drink", who=ada)
    with pytest.raises(Refusal, match="Later actions"):
        commit(gm, undoing("theskip"))


@pytest.mark.parametrize("pace", [RealTime(HOUR), NIGHTLY], ids=["real time", "scheduled"])
def test_letting_it_happen_can_be_undone(gm, ada, wall, pace):
    act(gm, "poison", who=ada, pain=6, delay="1h")
    controls.set_pace(gm, pace, start=True)
    wait(wall, gm, days=1)
    held_at = now(gm)
    controls.carry_on(gm, hold_stamp(gm.campaign.parties.get()))
    assert not body(gm, ada).alive

    commit(gm, undoing(board(gm).latest_action.action))
    assert (body(gm, ada).alive, now(gm)) == (True, held_at)


def test_a_skip_whose_author_has_gone_is_not_taken_for_a_step(gm, visit):
    skip(gm, "8h", key="theskip")
    gm.campaign.actions.update(author=None, signed="")
    assert "Skip of 8 h" in visit("entry", "theskip").text
