"""A group moves in: its characters, who plays them, and the harm that they bring along."""

import pytest

from campaigns.models import Disease
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.characters import editing
from campaigns.services.characters.claiming import claim_character
from campaigns.services.errors import Refusal
from tests.history.visiting import Visit
from tests.support.table import act, add, body, card, pains, skip


@pytest.fixture
def visit(gm, client_for):
    return lambda name, *args: Visit.of(client_for(gm), name, gm.campaign_id, *args)


def players(gm):
    return dict(gm.campaign.characters.values_list("name", "player"))


def test_a_stitched_cut_does_not_bleed(gm, ada, visit):
    visit("action", "wound").press("Apply", kind="open", pain=2, mending="on")
    skip(gm, "6h")
    assert pains(gm, ada) == [2]


@pytest.mark.parametrize(("course", "treatable"), [("begun", True), ("mending", False)])
def test_a_disease_arrives_at_the_pain_that_was_entered(gm, ada, visit, course, treatable):
    slow = {"delay": "3 days", "buildup": "1 day", "healing": "2 days"}
    flux = Disease.objects.create(campaign=gm.campaign, name="Flux", strength=4, **slow)
    visit("action", "disease").press("Apply", entry=flux.pk, pain=2, **{course: "on"})
    assert pains(gm, ada) == [2]
    assert ("treat" in card(gm, ada).conditions[0].moves) is treatable


def test_harm_that_they_already_have_asks_for_its_pain(ada, visit):
    page = visit("action", "wound").press("Apply", strength=4, mending="on")
    assert (
        page.soup.select_one("#id_pain_error").text.strip() == "Enter the pain that they have now."
    )


def test_several_characters_are_added_once_from_one_page(gm, player, visit):
    page = visit("new_characters")
    rows = {"form-0-name": "Ada", "form-0-player": player.pk, "form-0-health": 5}
    for _ in range(2):
        page.press("Add them", **rows, **{"form-3-name": "Mule", "form-3-player": "npc"})
    assert list(gm.campaign.characters.values_list("name", "player")) == [
        ("Ada", player.pk),
        ("Mule", None),
    ]
    ada, mule = (body(gm, each.key).scores for each in gm.campaign.characters.order_by("pk"))
    assert (ada.health, ada.npc, mule.health, mule.npc) == (5, False, 3, True)


def test_a_fault_in_one_row_adds_nobody(gm, visit):
    page = visit("new_characters").press("Add them", **{"form-0-name": "Ada", "form-1-health": -99})
    assert len(page.soup.select("#id_form-1-name_error, #id_form-1-health_error")) == 2
    assert (page.value("form-0-name"), players(gm)) == (["Ada"], {})


def test_a_group_too_large_for_the_campaign_adds_nobody(gm, visit, monkeypatch):
    monkeypatch.setattr(editing, "MOST_IN_A_CAMPAIGN", 1)
    page = visit("new_characters").press("Add them", **{"form-0-name": "Ada", "form-1-name": "Bo"})
    assert ("characters in all" in page.text, players(gm)) == (True, {})


def test_a_player_claims_one_character_and_only_if_the_gm_allows_it(gm, player, other_player):
    kael, dorn = add(gm, "Kael"), add(gm, "Dorn")
    with pytest.raises(Refusal):
        claim_character(player, kael)
    change_preferences(gm, players_claim=True)
    for _ in range(2):
        claim_character(player, kael)
    for member, who in ((player, dorn), (other_player, kael)):
        with pytest.raises(Refusal):
            claim_character(member, who)
    assert players(gm) == {"Kael": player.pk, "Dorn": None}


def test_npcs_and_those_out_of_play_are_refused_like_someone_who_does_not_exist(gm, player):
    change_preferences(gm, players_claim=True)
    act(gm, "retire", who=(retired := add(gm, "Old Tom")))
    refusals = set()
    for who in (
        add(gm, "Mule", npc=True),
        add(gm, "Spy", npc=True, hidden=True),
        retired,
        "nobody",
    ):
        with pytest.raises(Refusal) as refused:
            claim_character(player, who)
        refusals.add(str(refused.value))
    assert len(refusals) == 1
