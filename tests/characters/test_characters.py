import re

import pytest
from django.urls import reverse

from campaigns.models.keys import new_key
from campaigns.services.actions.acting import change_rules
from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.characters import editing
from campaigns.services.errors import NotAllowed, Refusal
from tests.support.table import act, add, board, body, card, skip

SCORES = {"armour": 0, "health": 3, "dexterity": 3, "healing": 0, "mass": 70, "breath": "1 min"}
SCORES |= {"protection": 0, "appetite": 1, "hunger_factor": 1, "thirst_factor": 1}


@pytest.fixture
def post(client_for, campaign):
    def post(member, url, *arguments, **data):
        address = reverse(url, args=[campaign.pk, *arguments])
        return client_for(member).post(address, {"key": new_key(), **data})

    return post


def names(member):
    return [each.name for each in board(member).characters]


def test_npcs_come_in_numbered_batches(gm):
    for count in (2, 2):
        editing.add_characters(gm, "Goblin", {"npc": True}, count=count)
    assert names(gm) == ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4"]


def test_a_form_sent_twice_makes_one_character(gm, player, client_for):
    data = {**SCORES, "name": "Ada", "key": new_key()}
    for _ in range(2):
        client_for(player).post(reverse("new_character", args=[gm.campaign_id]), data)
    assert [(each.name, each.own) for each in board(player).characters] == [("Ada", True)]


def test_a_score_out_of_range_is_refused_beside_its_field(gm, post):
    response = post(gm, "new_character", **SCORES | {"health": 99}, name="Ox", player="npc")
    assert ("id_health_error" in response.text, names(gm)) == (True, [])


def test_players_change_their_own_scores_only_until_play_begins(gm, player, other_player, ada):
    editing.edit_character(player, ada, {"health": 5})
    with pytest.raises(NotAllowed):
        editing.edit_character(other_player, ada, {}, name="Mine")
    skip(gm, "1h")
    with pytest.raises(Refusal, match="only a GM"):
        editing.edit_character(player, ada, {"health": 6})
    editing.edit_character(player, ada, {}, name="Adela")
    assert (names(gm), body(gm, ada).scores.health) == (["Adela"], 5)


def test_the_ruleset_is_fixed_once_play_begins(gm, ada):
    change_ruleset(gm, "cairn-hill")
    act(gm, "wound", who=ada, kind="standard", points=1)
    with pytest.raises(Refusal, match="fixed"):
        change_ruleset(gm, "totte")


def test_a_stale_form_changes_only_the_scores_that_were_typed(gm, player, ada, post):
    drawn_with = {f"initial-{name}": value for name, value in SCORES.items()}
    act(gm, "set", who=ada, protection=2)
    post(
        gm,
        "edit_character",
        ada,
        **SCORES | {"armour": 1},
        **drawn_with,
        name="Ada",
        player=player.pk,
    )
    assert (body(gm, ada).scores.armour, body(gm, ada).scores.protection) == (1, 2)


def test_a_character_can_be_given_to_another_player(gm, player, other_player, ada):
    editing.edit_character(gm, ada, {}, player=other_player)
    assert (card(player, ada).full, card(other_player, ada).full) == (False, True)


def test_the_retired_leave_the_board_and_can_return(gm, ada, post):
    act(gm, "mark", who=ada, name="Limp")
    question = post(gm, "retire_character", ada)
    assert "Ada will get over every wound and ailment." in question.text
    assert names(gm) == ["Ada"]
    post(
        gm,
        "retire_character",
        ada,
        confirmed=re.search(r'"confirmed" value="(\w+)', question.text)[1],
    )
    assert names(gm) == []
    post(gm, "retire_character", ada, **{"return": ""})
    assert card(gm, ada).penalty == -1


def test_a_body_preset_fills_in_the_form(gm, client_for):
    page = client_for(gm).get(reverse("new_character", args=[gm.campaign_id]), {"body": "camel"})
    assert 'name="thirst_factor" value="10"' in page.text


def test_neither_a_score_nor_a_house_rule_kills_a_player_character_unasked(gm, ada):
    change_ruleset(gm, "damage-points")
    act(gm, "wound", who=ada, points=22)
    with pytest.raises(Refusal, match="would kill Ada"):
        editing.edit_character(gm, ada, {"max_dp": 10})
    with pytest.raises(Refusal, match="would kill Ada"):
        change_rules(gm, {"death_at": 0})
    assert body(gm, ada).state == "down"


def test_a_hidden_npc_can_be_found_dead(gm, player):
    victim = add(gm, "Courier", npc=True, hidden=True)
    act(gm, "wound", who=victim, kind="closed", pain=6)
    editing.edit_character(gm, victim, {"hidden": False})
    assert card(player, victim).word == "dead"


def test_a_latecomer_makes_a_character_only_within_a_person_s_range(gm, player):
    skip(gm, "1h")
    with pytest.raises(Refusal, match="18 or less"):
        editing.add_characters(player, "Saint", {"healing": 19})
    editing.add_characters(player, "Nurse", {"healing": 18})
    assert names(gm) == ["Nurse"]


def test_only_an_npc_can_be_hidden(gm, ada):
    with pytest.raises(Refusal, match="Only an NPC"):
        act(gm, "set", who=ada, hidden=True)
