"""What takes the place of a plan is undone and restored together with its calling off."""

import pytest

from campaigns.services.actions.planning import PlanTerms, change_plan, do_now
from campaigns.services.history.changes import redoing, undoing
from campaigns.services.history.corrections import commit
from rules.common.plans import Plans
from rules.quantities.durations import HOUR
from tests.support.playing import replay_equals_what_is_stored  # noqa: F401
from tests.support.table import campaign_state, draft, pains, plan


@pytest.fixture
def planned(gm, ada):
    return plan(gm, "2h", {"do": "wound", "who": ada, "kind": "closed", "pain": 1})


def plans(gm):
    return [(each.id, each.due) for each in Plans.of(campaign_state(gm).live[0]).plans]


def test_one_undo_brings_back_a_plan_as_it_was_before_its_change(gm, ada, planned):
    changed = draft(gm, "drink", who=ada)
    change_plan(gm, planned, changed, PlanTerms(at=5 * HOUR))
    assert not commit(gm, undoing(changed.key)).needs_a_look
    assert plans(gm) == [(planned, 2 * HOUR)]
    commit(gm, redoing(changed.key))
    assert plans(gm) == [(changed.key, 5 * HOUR)]


def test_one_undo_brings_back_a_plan_that_was_done_early(gm, ada, planned):
    do_now(gm, planned, None, "early")
    assert (plans(gm), pains(gm, ada)) == ([], [1])
    commit(gm, undoing("early"))
    assert (plans(gm), pains(gm, ada)) == ([(planned, 2 * HOUR)], [])
