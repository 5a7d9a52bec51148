import re

import pytest

from campaigns.forms.asking import asking_forms
from campaigns.services.campaign.preferences import change_preferences
from tests.requests.helpers import ask, inbox, path
from tests.support.steps import PAIN_RULESETS
from tests.support.table import add, journal


def token_of(client, member):
    return re.search(r'name="token" value="(\w+)"', client.get(path("board", member)).text)[1]


def test_a_request_wakes_the_gms_page_and_no_other_players(
    gm, player, other_player, ada, client_for
):
    clients = {member: client_for(member) for member in (gm, player, other_player)}
    tokens = {member: token_of(client, member) for member, client in clients.items()}
    ask(player, "fall", who=ada, metres=2)
    polls = [
        each.get(path("poll", member), {"token": tokens[member]})
        for member, each in clients.items()
    ]
    assert [poll.status_code for poll in polls] == [200, 200, 204]


def test_a_double_click_drinks_once_and_a_later_click_again(player, ada, client_for):
    client = client_for(player)
    for key in ("first click", "second click"):
        press = {"do": "drink", "who": ada, "key": key}
        client.post(path("own_move", player), press)
        client.post(path("own_move", player), press)
    assert journal(player).count("Ada: Drinks deeply.") == 2


@pytest.mark.parametrize("ruleset", PAIN_RULESETS)
def test_every_ruleset_has_its_forms_without_the_gms_fields(gm, player, client_for, ruleset):
    change_preferences(gm, ruleset=ruleset)
    ada, client = add(gm, "Ada", player), client_for(player)
    for do in asking_forms(ruleset):
        page = client.get(path("ask", player, ada, do))
        assert page.status_code == 200
        assert not re.search(r'name="(roll|pain|ability|success|difficulty|when)"', page.text)

    kind = "critical" if ruleset == "cairn-hill" else "open"
    report = {"key": "a" * 12, "who": ada, "kind": kind, "strength": 4, "points": 4, "pain": 0}
    client.post(path("ask", player, ada, "wound"), report)
    assert "pain" not in player.requests.get().step


def test_a_fault_is_shown_beside_its_field_with_what_was_typed(player, ada, client_for):
    report = {"key": "a" * 12, "who": ada, "name": "Wolf bite", "kind": "open", "strength": 999}
    page = client_for(player).post(path("ask", player, ada, "wound"), report)
    assert page.status_code == 422
    assert 'id="id_strength_error"' in page.text
    assert 'value="Wolf bite"' in page.text
    assert inbox(player) == []


def test_a_gm_viewing_as_a_player_sees_the_controls_but_cannot_use_them(
    gm, player, ada, client_for
):
    client, scope = client_for(gm), f"?as={player.pk}"
    assert re.search(f'id="drink-{ada}"[^>]* disabled>', client.get(path("board", gm) + scope).text)
    assert "disabled>Settle down" in client.get(path("ask", gm, ada, "set") + scope).text
    for address in (path("own_move", gm), path("ask", gm, ada, "set"), path("post_text", gm)):
        assert client.post(address + scope, {"do": "drink", "who": ada}).status_code == 403


def test_the_gm_can_have_everything_wait(gm, player, ada, client_for):
    client_for(gm).post(path("request_settings", gm))
    ask(player, "drink", who=ada)
    assert inbox(gm) == [("waiting", "Ada drinks.")]
