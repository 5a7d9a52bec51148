"""A long skip writes a bounded amount, and a campaign has a limit on all that it stores."""

import pytest

from campaigns.models import Party
from campaigns.services.campaign.size import size_of_actions, size_of_entries
from campaigns.services.clock import controls
from campaigns.services.clock.settling import settle
from campaigns.services.errors import Refusal
from campaigns.services.history.changes import backdating, undoing
from campaigns.services.history.corrections import commit
from campaigns.services.history.verifying import verify
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from rules.quantities.durations import DAY
from tests.support.playing import replay_equals_what_is_stored  # noqa: F401
from tests.support.table import act, campaign_state, draft, now, skip


@pytest.fixture
def cold(gm, ada):
    controls.change_settings(gm, safety_stop=False)
    act(gm, "expose", who=ada, type="frostbite", strength=3)


@pytest.fixture
def full(gm, cold, settings, monkeypatch):
    """A skip, logged as "winter", has met the limit."""
    monkeypatch.setattr("campaigns.services.clock.running.SLICE", 50)
    settings.CAMPAIGN_MEGABYTES = 0.02
    skip(gm, "30d", key="winter")


def routine_ends(gm):
    return gm.campaign.journal.filter(run_length__gt=0).latest("at").at


def test_a_long_skip_tells_its_routine_for_thirty_days_and_all_else_to_its_end(gm, ada, cold):
    act(
        gm,
        "plan",
        steps=[{"do": "wound", "who": ada, "kind": "closed", "pain": 1}],
        **{"in": "50d"},
    )
    skip(gm, "60d")
    assert routine_ends(gm) == 30 * DAY
    assert gm.campaign.journal.filter(kind="harmed", at=50 * DAY).exists()
    commit(gm, backdating(draft(gm, "drink", who=ada), 40 * DAY))
    commit(gm, backdating(draft(gm, "drink", who=ada), 1))
    assert routine_ends(gm) == 30 * DAY
    skip(gm, "1d")
    assert routine_ends(gm) == 61 * DAY


def test_a_long_skip_verifies_while_under_way_and_once_stopped(gm, cold, monkeypatch):
    monkeypatch.setattr("campaigns.services.clock.running.SLICE", 500)
    controls.skip(gm, controls.by(300 * DAY))
    while now(gm) < 35 * DAY:
        settle(gm.campaign_id)
    assert verify(gm.campaign_id) == []
    controls.pause(gm)


def test_a_long_skip_that_was_once_told_in_full_still_verifies(gm, cold, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("campaigns.services.history.long_skips.TOLD_IN_FULL", 100 * DAY)
        skip(gm, "40d")
    assert routine_ends(gm) == 40 * DAY


def test_rolls_beyond_what_a_file_holds_go_unrecorded_and_still_stand(gm, ada, cold, monkeypatch):
    monkeypatch.setattr("campaigns.services.clock.running.SLICE", 50)
    monkeypatch.setattr("campaigns.services.storing.MOST_ROLLS", 100)
    drink = act(gm, "drink", who=ada)
    skip(gm, "20d")
    assert 100 <= sum(len(batch.results) for batch in gm.campaign.rolls.all()) < 200
    copy = import_campaign(gm.user, export_campaign(gm))
    assert campaign_state(copy) == campaign_state(gm)
    assert copy.campaign.checkpoints.get().sealed
    told = list(gm.campaign.journal.filter(run_length=0, entry=0).values_list("event"))
    commit(gm, undoing(drink))
    assert list(gm.campaign.journal.filter(run_length=0, entry=0).values_list("event")) == told


def test_the_size_keeps_in_step_through_corrections_and_an_import(gm, ada, cold):
    bruise = act(gm, "wound", who=ada, kind="closed", pain=2)
    skip(gm, "3d")
    commit(gm, undoing(bruise))
    for campaign in (gm.campaign, import_campaign(gm.user, export_campaign(gm)).campaign):
        actions, entries = campaign.actions.all(), campaign.journal.all()
        assert campaign.size == size_of_actions(actions) + size_of_entries(entries)
        assert campaign.rolls_recorded == sum(batch.count for batch in campaign.rolls.all()) > 0


def test_at_the_limit_a_skip_ends_where_it_is_and_says_why(gm, full):
    assert 0 < now(gm) == gm.campaign.actions.get(key="winter").at < 30 * DAY
    assert gm.campaign.parties.get().paused_for == Party.Pause.FULL


def test_at_the_limit_nothing_more_is_entered_and_nothing_is_lost(gm, ada, full):
    before = campaign_state(gm)
    for attempt in (
        lambda: act(gm, "drink", who=ada),
        lambda: skip(gm, "1h"),
        lambda: commit(gm, backdating(draft(gm, "drink", who=ada), 1)),
    ):
        with pytest.raises(Refusal, match="MB that one may store"):
            attempt()
    assert campaign_state(gm) == before
    assert campaign_state(import_campaign(gm.user, export_campaign(gm))) == before


def test_undoing_the_skip_makes_room_again(gm, ada, full):
    commit(gm, undoing("winter"))
    assert gm.campaign.parties.get().paused_for == ""
    assert gm.campaign.has_logged(act(gm, "drink", who=ada))
