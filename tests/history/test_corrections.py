import pytest

from campaigns.services.characters import parties
from campaigns.services.errors import NotAllowed, Refusal, Stale
from campaigns.services.history.changes import amending, backdating, redoing, undoing
from campaigns.services.history.corrections import commit, preview
from rules import storage
from rules.pain.conditions import Conditions
from rules.quantities.durations import DAY, HOUR, MINUTE
from tests.support.playing import replay_equals_what_is_stored  # noqa: F401
from tests.support.table import act, board, body, campaign_state, draft, journal, now, pains, skip

pytestmark = pytest.mark.both_databases


def struck(member):
    return [(line.text, line.struck) for line in board(member).journal if line.struck]


def test_a_backdated_treatment_saves_the_dead(gm, ada, bo, bled_out):
    plan = backdating(draft(gm, "treat", who=ada, target=bled_out, healer=bo), at=10 * MINUTE)
    seen = preview(gm, plan)
    assert seen.after.live[0].bodies[ada].alive
    assert not body(gm, ada).alive
    commit(gm, plan, seen.stamp)
    assert (body(gm, ada).state, pains(gm, ada), now(gm)) == ("up", [2], DAY)
    assert "Ada: Dies." not in journal(gm)


def test_an_undone_entry_stays_struck_through_and_can_be_restored(gm, player, ada, bled_out):
    commit(gm, undoing(bled_out, "it missed"))
    assert struck(player) == [("Cut: moderate, open.", "undone by gwen: it missed")]
    assert pains(gm, ada) == []
    commit(gm, redoing(bled_out))
    assert (struck(player), body(gm, ada).state) == ([], "dead")


def test_an_undone_entry_can_be_hidden_from_players(gm, player, bled_out):
    commit(gm, undoing(bled_out, hide=True))
    assert (len(struck(gm)), struck(player)) == (1, [])


def test_an_amendment_keeps_the_die(gm, ada):
    bruise = act(gm, "wound", who=ada, kind="closed", strength=5)
    [pain] = pains(gm, ada)
    commit(gm, amending(draft(gm, "wound", key=bruise, who=ada, kind="closed", strength=6)))
    assert pains(gm, ada) == [pain + 1]
    assert [why for _, why in struck(gm)] == ["amended by gwen"]


def test_an_action_made_impossible_sleeps_and_wakes(gm, ada, bo):
    cut = act(gm, "wound", who=ada, kind="open", pain=1)
    stitches = act(gm, "treat", who=ada, target=cut, healer=bo)
    skip(gm, "1h")
    seen = commit(gm, undoing(cut))
    assert [action.key for action, _ in seen.made_impossible] == [stitches]
    assert "no longer possible" in [why for _, why in struck(gm)]
    seen = commit(gm, redoing(cut))
    assert [action.key for action in seen.revived] == [stitches]
    assert (Conditions.of(body(gm, ada)).conditions[0].treated, struck(gm)) == (True, [])


def test_furs_put_on_late_leave_everyone_else_s_rolls_alone(gm, ada, bo):
    for who in (ada, bo):
        act(gm, "expose", who=who, type="frostbite", strength=3)
    skip(gm, "4d")
    before = body(gm, bo)
    commit(gm, backdating(draft(gm, "set", who=ada, protection=3), at=2 * DAY))
    assert (pains(gm, ada), body(gm, bo)) == ([], before)


def test_undoing_a_skip_turns_the_clock_back(gm, ada, bled_out):
    commit(gm, undoing("theskip"))
    assert (now(gm), pains(gm, ada)) == (0, [2])
    commit(gm, redoing("theskip"))
    assert (now(gm), body(gm, ada).state) == (DAY, "dead")


def test_a_skip_cannot_be_undone_under_later_actions(gm, bo, bled_out):
    act(gm, "drink", who=bo)
    with pytest.raises(Refusal, match="Later actions"):
        commit(gm, undoing("theskip"))


def test_a_preview_made_stale_by_a_co_gm_is_noticed(gm, co_gm, ada, bo, bled_out):
    seen = preview(gm, undoing(bled_out))
    act(co_gm, "drink", who=bo)
    with pytest.raises(Stale):
        commit(gm, undoing(bled_out), seen.stamp)
    assert not body(gm, ada).alive


def test_nothing_can_be_backdated_to_when_it_was_impossible_or_to_the_future(gm, ada, bled_out):
    with pytest.raises(Refusal, match="dead"):
        commit(gm, backdating(draft(gm, "drink", who=ada), at=5 * HOUR))
    with pytest.raises(Refusal, match="already passed"):
        commit(gm, backdating(draft(gm, "drink", who=ada), at=2 * DAY))


def test_players_cannot_change_the_past(player, bled_out):
    with pytest.raises(NotAllowed):
        commit(player, undoing(bled_out))


def test_an_undo_replays_only_from_the_last_checkpoint(gm, ada):
    for _ in range(120):
        last = act(gm, "drink", who=ada)
    assert len(preview(gm, undoing(last)).replay.actions) <= 25


def test_a_correction_reaches_through_a_split_and_a_join(gm, ada, bo):
    camp = campaign_state(gm).live[0].id
    scouts = parties.split(gm, [bo], "Scouts")
    skip(gm, "2h", scouts)
    skip(gm, "3d", camp)
    assert parties.join(gm, camp, scouts)
    commit(gm, backdating(draft(gm, "wound", who=bo, kind="closed", pain=2), at=HOUR))
    assert (pains(gm, bo), len(campaign_state(gm).live), now(gm)) == ([2], 1, 3 * DAY)
    assert gm.campaign.actions.get(do="wound").party == scouts


def test_history_from_before_a_change_of_rules_is_sealed(gm, ada, monkeypatch):
    bruise = act(gm, "wound", who=ada, kind="closed", pain=2)
    skip(gm, "5d")
    monkeypatch.setattr(storage, "RULES_VERSION", storage.RULES_VERSION + 1)
    monkeypatch.setattr("rules.rulesets.totte.injuries.HEALING_INTERVAL", HOUR)
    later = act(gm, "drink", who=ada)
    commit(gm, undoing(later))
    assert pains(gm, ada) == [1]
    with pytest.raises(Refusal, match="upgrade"):
        commit(gm, undoing(bruise))
