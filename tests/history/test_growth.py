"""What a correction costs, and what is stored for it, do not outgrow the play."""

import tracemalloc

import pytest
from django.db import connection

from campaigns.services.characters import parties
from campaigns.services.clock import controls
from campaigns.services.history import upgrading
from campaigns.services.history.changes import backdating, redoing, undoing
from campaigns.services.history.corrections import commit, preview
from campaigns.services.history.thinning import worth_keeping
from campaigns.services.history.verifying import verify
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from rules import storage
from tests.support.playing import replay_equals_what_is_stored  # noqa: F401
from tests.support.table import act, add, body, campaign_state, draft, pains, skip


@pytest.fixture(autouse=True)
def frequent_checkpoints(monkeypatch):
    monkeypatch.setattr("campaigns.services.storing.WORK_PER_CHECKPOINT", 80)


def play(gm, who, actions):
    for _ in range(actions // 2):
        act(gm, "drink", who=who)
        skip(gm, "1h")


def rolls_of(gm):
    return {name: face for batch in gm.campaign.rolls.all() for name, face in batch.results.items()}


def database_steps(work):
    """How many instructions SQLite runs for it, in hundreds."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 100)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


def test_checkpoints_thin_out_but_one_is_always_near():
    kept, empty = {0: {}}, storage.first_state("camp", "totte")
    for newest in range(1, 4001):
        kept[newest] = {"camp": (newest, 0)}
        kept = {number: kept[number] for number in worth_keeping(kept, empty)}
    assert len(kept) <= 45
    for wanted in range(4000):
        start = max(number for number in kept if number <= wanted)
        assert wanted - start <= (4000 - wanted) / 2


def test_the_checkpoints_of_many_retired_characters_take_less_than_the_journal(gm):
    for _ in range(40):
        act(gm, "retire", who=add(gm, "Bandit", npc=True))
    checkpoints = gm.campaign.checkpoints.all()
    assert len(checkpoints) < gm.campaign.last_checkpoint / 2
    assert sum(len(each.packed_state) for each in checkpoints) < gm.campaign.size


def test_the_first_action_can_be_undone_after_its_checkpoints_are_thinned(gm, ada):
    bruise = act(gm, "wound", who=ada, kind="closed", pain=3)
    play(gm, ada, 50)
    commit(gm, undoing(bruise))
    assert pains(gm, ada) == []
    assert gm.campaign.checkpoints.count() < gm.campaign.last_checkpoint


def test_an_undo_in_a_party_left_behind_reads_little_of_the_others_history(gm, ada, monkeypatch):
    monkeypatch.setattr("campaigns.sheets.alerts.corrections._RECENT_LINES", 5)
    bo = add(gm, "Bo")
    play(gm, ada, 10)
    parties.split(gm, [bo], "Scouts")
    bruises = [act(gm, "wound", who=bo, kind="closed", pain=1) for _ in range(2)]
    costs = []
    for actions in (30, 270):
        play(gm, ada, actions)
        undo = undoing(bruises.pop())
        assert len(preview(gm, undo).replay.actions) <= 4
        costs.append(database_steps(lambda: commit(gm, undo)))  # noqa: B023
    assert pains(gm, bo) == []
    assert costs[1] <= 2 * costs[0]
    assert len(preview(gm, undoing(act(gm, "drink", who=ada))).replay.actions) <= 4


def test_a_party_left_behind_can_undo_what_it_has_done_since_a_seal(gm, ada, bo, monkeypatch):
    scouts = parties.split(gm, [bo], "Scouts")
    skip(gm, "2d")
    parties.join(gm, campaign_state(gm).live[0].id, parties.split(gm, [add(gm, "Cy")], "Hunters"))
    monkeypatch.setattr(storage, "RULES_VERSION", storage.RULES_VERSION + 1)
    monkeypatch.setattr(upgrading, "LONGEST_REPLAY", 10)
    bruise = act(gm, "wound", scouts, who=bo, kind="closed", pain=1)
    assert gm.campaign.checkpoints.filter(sealed=True).count() == 1
    commit(gm, undoing(bruise))
    assert pains(gm, bo) == []


def test_in_an_imported_campaign_a_correction_leaves_every_other_die_as_it_fell(gm, ada, bo):
    controls.change_settings(gm, safety_stop=False)
    scouts = parties.split(gm, [bo], "Scouts")
    drinks = [act(gm, "drink", who=who) for who in (bo, ada)]
    for who, party in ((bo, scouts), (ada, None)):
        act(gm, "expose", who=who, type="frostbite", strength=3)
        skip(gm, "3d", party)
    copy = import_campaign(gm.user, export_campaign(gm))
    for key in drinks:
        commit(copy, undoing(key))
        commit(copy, redoing(key))
        assert rolls_of(copy) == rolls_of(gm) != {}
    assert campaign_state(copy) == campaign_state(gm)
    assert verify(copy.campaign_id) == []


def test_an_undone_skip_takes_only_its_own_partys_rolls_off_the_record(gm, ada, bo):
    scouts = parties.split(gm, [bo], "Scouts")
    for who, party in ((bo, scouts), (ada, None)):
        act(gm, "expose", who=who, type="frostbite", strength=3)
        skip(gm, "5h", party, key=f"to{who}"[:12])
    kept, unharmed = {name for name in rolls_of(gm) if name.startswith(ada)}, body(gm, ada)
    commit(gm, undoing(f"to{bo}"[:12]))
    assert rolls_of(gm).keys() == kept != set()
    assert body(gm, ada) == unharmed


def test_a_long_replay_holds_far_less_than_the_journal_that_it_tells(gm, ada, bo, monkeypatch):
    monkeypatch.setattr("campaigns.services.storing.WORK_PER_CHECKPOINT", 1000)
    controls.change_settings(gm, safety_stop=False)
    for who in (ada, bo):
        act(gm, "expose", who=who, type="frostbite", strength=3)
    for _ in range(4):
        skip(gm, "30d")
    late = backdating(draft(gm, "drink", who=ada), 1)
    tracemalloc.start()
    try:
        seen = preview(gm, late)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < sum(len(row.run) for row in seen.replay.journal) / 3
