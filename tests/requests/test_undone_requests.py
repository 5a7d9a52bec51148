import pytest

from campaigns.models import Campaign
from campaigns.services.actions.rewording import hide_struck
from campaigns.services.history import changes, corrections
from campaigns.services.requests import approving
from tests.requests.helpers import ask, inbox, path
from tests.support.table import act


@pytest.fixture
def approved(gm, player, ada):
    key = ask(player, "fall", who=ada, metres=1)
    approving.approve(gm, key, when_asked=False)
    assert [status for status, _ in inbox(player)] == ["approved"]
    return key


def test_a_request_says_that_its_action_was_undone(gm, player, approved, client_for):
    corrections.commit(gm, changes.undoing(approved))
    assert [status for status, _ in inbox(player)] == ["undone"]
    assert ">undone</span>" in client_for(player).get(path("board", gm)).text


@pytest.mark.parametrize("at_once", [True, False])
def test_a_hidden_undo_takes_the_request_off_the_list(gm, player, approved, at_once):
    corrections.commit(gm, changes.undoing(approved, hide=at_once))
    if not at_once:
        hide_struck(gm, approved)
    assert inbox(player) == []


@pytest.mark.parametrize(("hide", "statuses"), [(False, ["no longer possible"]), (True, [])])
def test_a_request_that_a_correction_rules_out_is_no_longer_approved(
    gm, player, ada, client_for, hide, statuses
):
    Campaign.objects.update(applied_at_once=[])
    cut = act(gm, "wound", who=ada, kind="open", pain=1)
    approving.approve(gm, ask(player, "treat", who=ada, target=cut, healer=ada), when_asked=False)
    corrections.commit(gm, changes.undoing(cut, hide=hide))
    assert [status for status, _ in inbox(player)] == statuses
    assert client_for(player).get(path("board", gm)).status_code == 200
    corrections.commit(gm, changes.redoing(cut))
    assert [status for status, _ in inbox(player)] == ["approved"]
