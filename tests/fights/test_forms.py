import pytest
from django.urls import reverse

from campaigns.forms.fights import SavedAttackForm
from campaigns.models import Campaign
from campaigns.sheets.fights.aftermath import aftermath_of
from rules.rulesets import RULESETS
from tests.fights.test_pages import seen_by
from tests.support.table import act, add


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_saved_attack_asks_for_no_target(ruleset):
    form = SavedAttackForm(None, Campaign(ruleset=ruleset), {})
    assert not form.fields.keys() & {"who", "half", "double"}


def test_the_care_after_a_fight_is_not_cut_down_to_one_form(gm, ada, bo, client_for):
    add(gm, "Cy", healing=12)
    for who in (ada, bo):
        act(gm, "wound", who=who, kind="open", pain=2)
    client = client_for(gm)
    tending = {"key": "care", "stamp": aftermath_of(*seen_by(gm)).stamp}
    client.post(reverse("aftermath", args=[gm.campaign_id]), tending)
    care = gm.campaign.actions.latest("entry")
    amendment = client.get(reverse("amend", args=[gm.campaign_id, care.key]))
    assert len(care.steps) > 1
    assert amendment.status_code == 200
    assert 'name="target"' not in amendment.text
