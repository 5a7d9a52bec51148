"""What a form says before and after it is sent."""

import re

import pytest

from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.fights.foes import add_foes
from campaigns.sheets.fights.attacks import attacks_of, blows_to_save
from tests.actions import test_forms
from tests.actions.test_forms import words
from tests.support.table import act, journal, plan

send = test_forms.send

CUT = {"name": "Axe", "kind": "open", "strength": 3}


def test_only_care_is_reported_in_green(gm, ada, send):
    cut = act(gm, "wound", who=ada, kind="open", pain=2)
    assert "results good" in send("heal", target=f"{ada}:{cut}", points=1).text
    curse = send("effect", who=ada, name="Curse", level=2).text
    assert "Curse takes hold" in curse
    assert "results good" not in curse


@pytest.mark.parametrize(
    ("ruleset", "cold", "warning"),
    [
        ("totte", "hypothermia", "Ada, hypothermia each"),
        ("hit-points", "cold", "gains exhaustion 45% A night of it can kill."),
    ],
)
def test_a_routine_shows_the_odds_of_its_weather(gm, ada, send, ruleset, cold, warning):
    change_ruleset(gm, ruleset)
    day = {"from0": "09:00", "exertion0": "moderate", "from1": "22:00", "exertion1": "sleep"}
    assert words(send("routine", "action_odds", **day)) == ""
    assert warning in words(send("routine", "action_odds", **day, exposure1=cold))


def test_in_a_fight_a_blow_is_saved_from_its_result(gm, ada, send, client_for):
    assert "formaction" not in send("wound", who=ada, **CUT).text
    (goblin,) = add_foes(gm, "Goblin", {}, begin=True)
    result = send("wound", who=goblin, **CUT).text
    blow, address = re.search(r'value="(\w+)" formaction="([^"]+)">Ada<', result).groups()
    answer = client_for(gm).post(address, {"blow": blow})
    assert answer.url == f"/c/{gm.campaign_id}/"
    assert [each.name for each in attacks_of(gm.campaign, [ada])[ada]] == ["Axe"]


def test_an_old_wound_is_not_offered_as_an_attack(gm, ada):
    act(gm, "wound", who=ada, name="Stitched cut", kind="open", pain=2, mending=True)
    act(gm, "wound", who=ada, **CUT)
    assert [each.name for each in blows_to_save(gm.campaign)] == ["Axe"]


def test_a_wound_that_arrives_stitched_is_not_called_open(gm, ada):
    act(gm, "wound", who=ada, name="Stitched cut", kind="open", pain=2, mending=True)
    assert journal(gm)[-1] == "Ada: Stitched cut: moderate."


def test_a_planned_place_begins_its_line_with_a_capital(gm, ada):
    plan(gm, "1 day", {"do": "situation", "who": ada, "place": True}, name="the plague town")
    assert journal(gm)[-1] == "The plague town: planned, 1 d ahead."
