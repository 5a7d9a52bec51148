import pytest

from campaigns.services.actions.guards import NeedsConfirmation
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.history import corrections
from campaigns.services.requests import approving, asking
from campaigns.services.requests.approving import approve, decline
from tests.requests.helpers import ask, inbox
from tests.support.table import body, now, pains, skip

pytestmark = pytest.mark.both_databases


@pytest.fixture
def plea(player, ada, bo, cut):
    return ask(player, "treat", who=ada, target=cut, healer=bo)


@pytest.mark.parametrize(("when_asked", "at"), [(True, 0), (False, 1800)])
def test_it_is_approved_at_the_time_when_it_was_asked_or_now(gm, player, plea, when_asked, at):
    skip(gm, "30min")
    approve(gm, plea, when_asked=when_asked)
    assert gm.campaign.actions.get(key=plea).at == at
    assert now(gm) == 1800
    assert inbox(gm) == []
    assert inbox(player)[0][0] == "approved"


@pytest.mark.parametrize("when_asked", [True, False])
def test_two_gms_approve_once(gm, co_gm, player, ada, when_asked):
    report = ask(player, "wound", who=ada, kind="closed", strength=5)
    skip(gm, "1h")
    approve(gm, report, when_asked=when_asked)
    approve(co_gm, report, when_asked=not when_asked)
    assert len(pains(gm, ada)) == 1


def test_one_withdrawn_during_the_replay_is_not_applied(gm, player, plea, monkeypatch):
    skip(gm, "30min")
    commit = corrections.commit

    def withdrawn_first(*args):
        asking.withdraw(player, plea)
        commit(*args)

    monkeypatch.setattr(approving.corrections, "commit", withdrawn_first)
    with pytest.raises(Refusal, match="withdrawn"):
        approve(gm, plea, when_asked=True)
    assert not gm.campaign.actions.filter(key=plea).exists()


def warned(gm, key, when_asked):
    with pytest.raises(NeedsConfirmation) as caught:
        approve(gm, key, when_asked=when_asked)
    assert not gm.campaign.actions.filter(key=key).exists()
    approve(gm, key, when_asked=when_asked, confirmed=caught.value.stamp)
    return str(caught.value)


def test_the_gm_is_told_before_a_death_is_unmade(gm, ada, plea):
    change_preferences(gm, safety_stop=False)
    skip(gm, "5h")
    assert warned(gm, plea, when_asked=True) == "Ada would be alive again."
    assert body(gm, ada).alive


def test_the_gm_is_told_before_a_death_is_made(gm, player, ada):
    report = ask(player, "wound", who=ada, kind="open", strength=6)
    skip(gm, "1d")
    assert warned(gm, report, when_asked=True) == "Ada would be dead by now."


def test_the_gm_is_told_of_a_blow_that_may_kill_now(gm, player, ada):
    report = ask(player, "fall", who=ada, metres=500)
    assert warned(gm, report, when_asked=False) == "This may kill Ada."


def test_what_is_declined_stays_declined(gm, player, plea):
    decline(gm, plea, "Bo is asleep.")
    decline(gm, plea, "Twice.")
    with pytest.raises(Refusal, match="declined"):
        approve(gm, plea, when_asked=True)
    assert player.requests.get().reason == "Bo is asleep."


def test_only_a_gm_answers_and_only_the_asker_withdraws(gm, player, other_player, plea):
    with pytest.raises(NotAllowed):
        approve(player, plea, when_asked=True)
    with pytest.raises(NotAllowed):
        decline(player, plea)
    asking.withdraw(other_player, plea)
    assert len(inbox(gm)) == 1
    asking.withdraw(player, plea)
    assert inbox(gm) == []
