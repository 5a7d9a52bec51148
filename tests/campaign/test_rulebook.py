import re

import pytest
from django.urls import reverse

from campaigns.forms.campaign.house_rules import HouseRulesForm
from campaigns.models import Campaign
from campaigns.services.actions.acting import change_rules
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.campaign.preferences import change_preferences
from campaigns.sheets.campaign.house_rules import options, rules_in_force
from rules.rulesets import RULESETS
from rules.settings import HouseRules

ANCHORS = """pain wound fall treatment infection disease poison condition starvation thirst
suffocation exposure fatigue supplies magic clock"""
HIT_POINT_ANCHORS = "damage dying healing fall rests exhaustion rations exposure march air effect"


def address(name, member):
    return reverse(name, args=[member.campaign_id])


def in_force(member):
    return rules_in_force(Campaign.objects.get(pk=member.campaign_id))


def as_drawn(member):
    form = HouseRulesForm(None, campaign=Campaign.objects.get(pk=member.campaign_id))
    return {bound.name: bound.value() for bound in form}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_rules_page_has_every_section_that_a_working_links_to(client_for, outsider, ruleset):
    gm = found_campaign(outsider, Campaign(name="Thaw", ruleset=ruleset))
    page = client_for(gm).get(address("rules", gm)).text
    ids = set(re.findall(r'id="([\w-]+)"', page))
    anchors = HIT_POINT_ANCHORS if ruleset == "hit-points" else ANCHORS
    assert ids >= {*anchors.split(), *re.findall(r'href="#([\w-]+)"', page)}
    assert ("stamina" in ids) == (ruleset == "cairn-hill")


def test_the_rules_page_follows_the_campaigns_words_and_house_rules(client_for, outsider):
    gm = found_campaign(outsider, Campaign(name="Thaw", ruleset="damage-points", points_name="<G>"))
    change_rules(gm, {"natural_healing": "5h"})
    page = client_for(gm).get(address("rules", gm)).text
    assert "one pool, &lt;G&gt;. The character regains a point every 5\xa0h" in page
    assert page.count(">changed<") == 1


def test_every_house_rule_is_offered_in_some_ruleset():
    campaigns = [Campaign(ruleset=ruleset) for ruleset in RULESETS]
    offered = {option.name for each in campaigns for option in options(each, HouseRules())}
    assert offered == set(HouseRules.model_fields)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_saving_the_form_untouched_records_nothing(client_for, outsider, ruleset):
    gm = found_campaign(outsider, Campaign(name="Thaw", ruleset=ruleset))
    assert client_for(gm).post(address("house_rules", gm), as_drawn(gm)).status_code == 302
    assert not gm.campaign.actions.exists()


def test_saving_records_once_what_was_changed_and_spares_another_gms_change(client_for, gm, co_gm):
    typed = as_drawn(gm) | {"crippling": "off", "treatment_times_0": "30 seconds"}
    change_rules(co_gm, {"slope": "as_written"})
    for _ in range(2):
        client_for(gm).post(address("house_rules", gm), typed)
    rules = in_force(gm)
    assert (rules.crippling, rules.treatment_times[0], rules.slope) == (False, 30, "as_written")
    assert gm.campaign.actions.count() == 2


@pytest.mark.parametrize(
    ("name", "typed", "advice"),
    [
        ("treatment_times_3", "soon", "is not a duration"),
        ("exposure_interval", "5s", "1 min or more"),
        ("puncture_risk", "101", "100 or less"),
        ("active_bleeding", "0", "0.01 or more"),
    ],
)
def test_a_bad_figure_gets_advice_beside_its_field(client_for, gm, name, typed, advice):
    data = as_drawn(gm) | {name: typed, "fatigue": "off"}
    page = client_for(gm).post(address("house_rules", gm), data).text
    assert re.search(rf'id="id_{name}_error"[^/]*{advice}', page)
    assert f'value="{typed}"' in page
    assert in_force(gm) == RULESETS["totte"].house_rules()


def test_the_rules_page_can_speak_in_feet_and_pounds(client_for, gm):
    change_preferences(gm, imperial=True)
    page = client_for(gm).get(address("rules", gm)).text
    assert re.search(r"(?s)Feet<.*>60<.*Strength</th>\s*<td>2</td>.*?<td>10</td>", page)
    assert re.search(r"a body of [\d.]+ lb", page)
