"""A release that changes a rule seals the campaigns that it bears on, and no others."""

import pytest

from campaigns.services.errors import Refusal
from campaigns.services.history import upgrading
from campaigns.services.history.changes import undoing
from campaigns.services.history.corrections import commit
from campaigns.services.history.verifying import verify
from campaigns.sheets.alerts.facts import load_facts
from campaigns.sheets.alerts.wording import Wording
from campaigns.sheets.visibility import Viewer, Visibility
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from rules import storage
from rules.quantities.durations import HOUR
from tests.support.table import act, board, pains, skip


def told(member):
    facts = [fact for alert in member.alerts.all() for fact in load_facts(alert.facts)]
    return Wording(Visibility(Viewer.of(member)), facts).lines(facts)


@pytest.fixture(params=["stored", "imported"])
def upgraded(request, gm, monkeypatch):
    """Call it to install a release in which wounds heal faster, and get the GM's membership."""
    monkeypatch.setattr("campaigns.services.storing.WORK_PER_CHECKPOINT", 40)

    def install():
        file = export_campaign(gm)
        monkeypatch.setattr(storage, "RULES_VERSION", storage.RULES_VERSION + 1)
        monkeypatch.setattr("rules.rulesets.totte.injuries.HEALING_INTERVAL", HOUR)
        member = gm if request.param == "stored" else import_campaign(gm.user, file)
        board(member)
        return member

    return install


def test_a_campaign_that_the_change_does_not_touch_stays_open_to_correction(gm, ada, upgraded):
    drink = act(gm, "drink", who=ada)
    skip(gm, "1h")
    gm = upgraded()
    states = [gm.campaign.state, *(each.state for each in gm.campaign.checkpoints.all())]
    assert {storage.load(state).version for state in states} == {storage.RULES_VERSION}
    assert told(gm) == []
    commit(gm, undoing(drink))
    assert not gm.campaign.checkpoints.filter(sealed=True).exists()
    assert verify(gm.campaign_id) == []


@pytest.mark.parametrize(("span", "left"), [("5d", [1]), ("30d", [])])
def test_a_campaign_whose_state_or_story_would_differ_is_sealed(gm, ada, upgraded, span, left):
    bruise = act(gm, "wound", who=ada, kind="closed", pain=2)
    skip(gm, span)
    gm = upgraded()
    assert pains(gm, ada) == left
    with pytest.raises(Refusal, match="upgrade"):
        commit(gm, undoing(bruise))
    assert verify(gm.campaign_id) == []
    [notice] = told(gm)
    assert "sealed, because an upgrade changed the rules" in notice


def test_a_campaign_too_long_to_try_is_sealed_and_only_its_gms_are_told(
    gm, player, ada, monkeypatch
):
    monkeypatch.setattr(storage, "RULES_VERSION", storage.RULES_VERSION + 1)
    monkeypatch.setattr(upgrading, "LONGEST_REPLAY", 10)
    act(gm, "drink", who=ada)
    assert gm.campaign.checkpoints.filter(sealed=True).count() == 1
    assert (len(told(gm)), player.alerts.count()) == (1, 0)
