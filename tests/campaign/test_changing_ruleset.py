from itertools import permutations

import pytest

from campaigns.models import Campaign
from campaigns.services.actions.acting import change_rules
from campaigns.services.campaign.founding import change_ruleset, found_campaign
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.campaign.samples import found_sample
from campaigns.services.history.verifying import verify
from campaigns.services.requests.asking import ask
from rules.rulesets import RULESETS
from tests.support.table import act, add, body, draft


def switch(gm, ruleset):
    change_ruleset(gm, ruleset)
    gm.campaign.refresh_from_db()
    assert verify(gm.campaign_id) == []


@pytest.mark.parametrize(("former", "ruleset"), list(permutations(RULESETS, 2)))
def test_a_character_and_house_rules_survive_any_change_before_play(outsider, former, ruleset):
    gm = found_campaign(outsider, Campaign(name="Thaw", ruleset=former))
    rules = RULESETS[former]
    ada = add(gm, "Ada", **rules.scores(appetite=2).model_dump())
    change_rules(gm, rules.house_rules().model_dump(mode="json"))
    switch(gm, ruleset)
    assert body(gm, ada).scores.appetite == 2


def test_hit_points_takes_no_order_request_or_healing_ability_from_totte(gm, player):
    ada = add(gm, "Ada", player, healing=14, armour=2)
    act(gm, "order", who=ada, tends="wounds")
    ask(player, draft(gm, "wound", who=ada, kind="open", strength=3))
    switch(gm, "hit-points")
    assert (body(gm, ada).scores.healing, gm.campaign.requests.count()) == (0, 0)
    switch(gm, "totte")
    assert body(gm, ada).scores.armour == 2


def test_a_score_that_the_new_ruleset_cannot_hold_goes_back_to_its_default(gm):
    switch(gm, "hit-points")
    ada = add(gm, "Ada", max_hp=9999, healing=-1)
    switch(gm, "cairn-hill")
    assert body(gm, ada).scores.max_hp == 15


def test_settings_follow_the_ruleset_unless_the_gm_has_changed_them(gm):
    switch(gm, "hit-points")
    assert (gm.campaign.round_length, "own" in gm.campaign.applied_at_once) == (6, True)
    change_preferences(gm, round_length=10)
    switch(gm, "totte")
    assert (gm.campaign.round_length, "own" in gm.campaign.applied_at_once) == (10, False)


def test_a_new_hit_points_campaign_has_rounds_of_six_seconds(outsider):
    assert found_sample(outsider, "hit-points").campaign.round_length == 6
