"""Corrections of actions that concern several characters, or several parties."""

import pytest

from campaigns.services.actions import acting
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.characters import parties
from campaigns.services.characters.editing import add_characters
from campaigns.services.clock.settling import open_campaign
from campaigns.services.errors import Refusal
from campaigns.services.history.changes import amending, backdating, moving, redoing, undoing
from campaigns.services.history.corrections import commit, preview
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.views.history.reviewing import review_of
from rules.quantities.durations import DAY, HOUR
from tests.support.table import act, add, board, campaign_state, draft, now, pains, skip

pytestmark = pytest.mark.usefixtures("visit")  # which verifies the campaign afterwards


def bruises(gm, *whom, pain=1):
    steps = [draft(gm, "wound", who=who, kind="closed", pain=pain).steps[0] for who in whom]
    return ActionDraft(steps, "rockfall", name="Rockfall")


def rockfall_lines(gm):
    told = (line for line in board(gm, lines=50).journal if line.action == "rockfall")
    return sorted((name, line.struck) for line in told for name in line.names)


@pytest.fixture
def early_death(gm, ada, bo):
    """Rocks fall on both, and then Ada turns out to have died before that."""
    skip(gm, "2h")
    acting.act(gm, bruises(gm, ada, bo))
    commit(gm, backdating(draft(gm, "wound", key="death", who=ada, kind="open", pain=6), HOUR))
    return "death"


def test_a_wound_on_two_is_impossible_only_for_the_one_who_had_died(gm, visit, bo, early_death):
    assert pains(gm, bo) == [1]
    assert rockfall_lines(gm) == [("Ada", "no longer possible"), ("Bo", "")]
    assert "has made this impossible for Ada." in visit("entry", "rockfall").text

    assert "Possible again Wound “Rockfall”" in visit("undo", early_death).text
    commit(gm, undoing(early_death))
    assert rockfall_lines(gm) == [("Ada", ""), ("Bo", "")]
    assert "Only for Ada." in visit("restore", early_death).text


def test_a_wound_that_is_impossible_for_one_can_be_undone_restored_and_amended(
    gm, visit, ada, bo, early_death
):
    visit("undo", "rockfall").press("Undo it")
    assert pains(gm, bo) == []
    visit("restore", "rockfall").press("Restore it")
    assert pains(gm, bo) == [1]
    commit(gm, amending(bruises(gm, ada, bo, pain=2)))
    assert pains(gm, bo) == [2]


def test_a_late_entry_must_be_possible_for_all_whom_it_names(gm, ada, bo):
    act(gm, "wound", who=ada, kind="open", pain=6)
    skip(gm, "2h")
    with pytest.raises(Refusal, match=r"not possible then\. That character is dead\."):
        commit(gm, backdating(bruises(gm, bo, ada), HOUR))


@pytest.fixture
def camp(gm, ada, bo):
    return campaign_state(gm).live[0].id


@pytest.fixture
def scouts(gm, camp, bo):
    return parties.split(gm, [bo], "Scouts", key="thesplit")


def test_restoring_a_split_gives_back_the_time_that_the_leavers_had_run(gm, scouts):
    skip(gm, "1h", scouts)
    with_a_running_clock(gm, scouts, 3 * DAY)
    before = campaign_state(gm)
    commit(gm, undoing("thesplit"))
    commit(gm, redoing("thesplit"))
    assert (campaign_state(gm), now(gm, scouts)) == (before, 3 * DAY)


def with_a_running_clock(gm, party, until):
    """Time that passes with no entry in the log."""
    with open_campaign(gm) as locked:
        locked.sim(locked.party(party)).advance(until)


@pytest.mark.parametrize("exported", [False, True])
def test_the_leavers_actions_go_with_them_when_a_split_is_undone_and_restored(
    gm, scouts, bo, exported
):
    skip(gm, "2h", scouts)
    act(gm, "wound", who=bo, kind="closed", pain=2)
    [guide] = add_characters(gm, "Guide", {"npc": True}, party=scouts)
    act(gm, "wound", who=guide, kind="closed", pain=1)
    skip(gm, "1h", scouts)
    before = campaign_state(gm)

    seen = commit(gm, undoing("thesplit"))
    assert (pains(gm, bo), pains(gm, guide), now(gm)) == ([2], [1], 2 * HOUR)
    assert {action.do for action, _ in seen.made_impossible} == {"skip"}
    assert seen.needs_a_look

    gm = import_campaign(gm.user, export_campaign(gm)) if exported else gm
    commit(gm, redoing("thesplit"))
    assert campaign_state(gm) == before


def test_what_was_entered_after_a_join_stays_with_its_character_when_that_is_undone(
    gm, camp, scouts, bo
):
    parties.join(gm, camp, scouts, key="thejoin")
    skip(gm, "1h")
    act(gm, "wound", who=bo, kind="closed", pain=2)
    commit(gm, undoing("thejoin"))
    assert (list(campaign_state(gm).parties[scouts].bodies), pains(gm, bo)) == ([bo], [2])


def test_a_house_rule_is_undone_restored_and_moved_in_every_party(gm, visit, camp, scouts):
    def fatigue():
        return [party_state.rules.fatigue for party_state in campaign_state(gm).live]

    skip(gm, "5h", camp)
    skip(gm, "2h", scouts)
    acting.change_rules(gm, {"crippling": False})
    acting.change_rules(gm, {"fatigue": False}, key="therule")
    rules = gm.campaign.actions.filter(do="house_rules", steps__0__fatigue=False)
    copy = rules.get(party=scouts).key

    page = visit("undo", copy)
    assert "changes in all of them" in page.text
    page.press("Undo it")
    assert fatigue() == [True, True]
    assert [party_state.rules.crippling for party_state in campaign_state(gm).live] == [
        False,
        False,
    ]

    commit(gm, redoing("therule"))
    assert fatigue() == [False, False]
    commit(gm, moving("therule", 3 * HOUR))
    assert dict(rules.values_list("party", "at")) == {camp: 3 * HOUR, scouts: 2 * HOUR}
    commit(gm, moving("therule", HOUR))
    assert dict(rules.values_list("party", "at")) == {camp: HOUR, scouts: HOUR}


def test_a_preview_tells_what_a_late_treatment_comes_to(gm, ada):
    bungler = add(gm, "Cy", healing=0)
    bruise = act(gm, "wound", who=ada, name="Bruise", kind="closed", pain=3)
    skip(gm, "1d")
    plan = backdating(draft(gm, "treat", who=ada, target=bruise, healer=bungler), HOUR)

    shown = review_of(gm, preview(gm, plan)).outcome
    commit(gm, plan)

    told = [line for line in board(gm).journal[::-1] if line.kind.startswith("treatment")]
    assert [line.kind for line in shown] == ["treatment_begun", "treatment_failed"]
    assert [(line.at, line.text) for line in shown] == [(line.at, line.text) for line in told]
