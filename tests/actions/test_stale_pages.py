"""A page that was right when it was drawn loses nobody's work when it is sent later."""

from datetime import time

import pytest
from django.urls import reverse

from campaigns.models import Poison
from campaigns.services.campaign.archiving import archive_campaign
from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.characters import editing, parties
from campaigns.services.clock import controls
from rules.common.supplies import Supplies
from tests.support.pages import form_with
from tests.support.table import add, board, body, campaign_state, card, now, skip


class Tab:
    """A page left open. Sending it again is what the back button allows."""

    def __init__(self, client, address, field):
        self.client, self.address, self.field = client, address, field
        self.data = form_with(client.get(address), field)

    def send(self, **typed):
        return self.client.post(self.address, self.data | typed)

    def send_back(self, response):
        return self.client.post(self.address, form_with(response, self.field))


@pytest.fixture
def open_tab(gm, client_for):
    def open_tab(url, *arguments, field="name", member=gm, **query):
        address = reverse(url, args=[gm.campaign_id, *arguments], query=query)
        return Tab(client_for(member), address, field)

    return open_tab


def test_renaming_an_npc_keeps_what_a_co_gm_hid_and_noted_meanwhile(gm, open_tab):
    spy = add(gm, "Pedlar", npc=True)
    tab = open_tab("edit_character", spy)
    editing.edit_character(gm, spy, {"hidden": True}, gm_notes="A spy.")
    tab.send(name="Tinker")
    row = gm.campaign.characters.get()
    assert (row.name, row.gm_notes, body(gm, spy).scores.hidden) == ("Tinker", "A spy.", True)


def test_a_stale_form_does_not_hand_a_character_back(gm, other_player, ada, open_tab):
    tab = open_tab("edit_character", ada)
    editing.edit_character(gm, ada, {}, player=other_player)
    tab.send(health=4)
    assert (gm.campaign.characters.get().player, body(gm, ada).scores.health) == (other_player, 4)


def test_a_field_that_both_changed_is_refused_once(gm, ada, open_tab):
    editing.edit_character(gm, ada, {}, gm_notes="Lucky.")
    tab = open_tab("edit_character", ada)
    editing.edit_character(gm, ada, {}, gm_notes="Cursed.")
    refused = tab.send(gm_notes="")
    assert ("to “Cursed.”" in refused.text, gm.campaign.characters.get().gm_notes) == (
        True,
        "Cursed.",
    )
    tab.send_back(refused)
    assert gm.campaign.characters.get().gm_notes == ""


def test_a_player_is_told_when_play_began_before_their_scores_arrived(gm, player, ada, open_tab):
    tab = open_tab("edit_character", ada, member=player)
    skip(gm, "1h")
    refused = tab.send(health=6)
    assert "can no longer be changed" in refused.text
    assert (tab.send_back(refused).status_code, body(gm, ada).scores.health) == (302, 3)


def test_general_settings_do_not_reopen_what_a_co_gm_closed(gm, campaign, open_tab):
    tab = open_tab("settings")
    change_preferences(gm, open_party=False, imperial=True)
    tab.send(name="The Ford")
    campaign.refresh_from_db()
    assert (campaign.name, campaign.open_party, campaign.imperial) == (
        "The Ford",
        False,
        True,
    )


def test_clock_settings_do_not_turn_off_a_safety_stop_turned_on_since(gm, campaign, open_tab):
    controls.change_settings(gm, safety_stop=False)
    tab = open_tab("clock_settings", field="dawn")
    controls.change_settings(gm, safety_stop=True, start_time=time(9), round_length=6)
    tab.send(dawn="05:00")
    campaign.refresh_from_db()
    assert (campaign.safety_stop, campaign.start_time) == (True, time(9))
    assert (campaign.round_length, campaign.dawn) == (6, time(5))


def test_two_gms_edit_one_catalog_entry_and_both_edits_stand(gm, co_gm, client_for):
    figures = {"strength": 5, "healing": "1 day", "routes": "swallowed", "notes": "Bitter.\nRare."}
    poison = Poison.objects.create(campaign=gm.campaign, name="Bane", **figures)
    address = reverse("admin:campaigns_poison_change", args=[poison.pk])
    one, other = (Tab(client_for(member), address, "strength") for member in (gm, co_gm))
    assert one.send(strength=7, routes=["swallowed", "inhaled"]).status_code == 302
    assert "Someone else has changed this" in other.send(strength=6).text
    assert other.send(notes="Sweet.").status_code == 302
    poison.refresh_from_db()
    assert (poison.strength, poison.routes, poison.notes) == (7, "swallowed, inhaled", "Sweet.")


def test_going_back_to_add_another_character_adds_them(gm, open_tab):
    tab = open_tab("new_character")
    for name in ("Ada", "Bo", "Bo"):
        tab.send(name=name)
    assert [each.name for each in board(gm).characters] == ["Ada", "Bo"]


def test_going_back_to_change_another_score_changes_it(gm, ada, open_tab):
    tab = open_tab("edit_character", ada)
    tab.send(health=4)
    tab.send(health=4, armour=2)
    assert (body(gm, ada).scores.health, body(gm, ada).scores.armour) == (4, 2)


def test_going_back_to_write_another_note_keeps_both(gm, open_tab):
    tab = open_tab("new_note", field="note")
    for note in ("Dusk.", "Wolves."):
        tab.send(note=note, readers="party")
    assert [line.note for line in board(gm).journal] == ["Wolves.", "Dusk."]


def test_the_page_of_a_party_that_has_rejoined_moves_no_other(gm, ada, bo, open_tab):
    cy = add(gm, "Cy")
    scouts, porters = parties.split(gm, [bo], "Scouts"), parties.split(gm, [cy], "Porters")
    skipping = open_tab("skip", field="span", party=porters)
    stocking = open_tab("action", "supply", field="food", party=porters)
    parties.join(gm, scouts, porters)
    for response in (skipping.send(span="1d"), stocking.send(food="3")):
        assert "no longer apart" in response.text
    assert (now(gm), Supplies.of(campaign_state(gm).live[0]).stocks) == (0, {})


@pytest.mark.parametrize(
    "change",
    [
        lambda gm: controls.change_settings(gm, start_time=time(9)),
        lambda gm: change_preferences(gm, points_name="Vigour"),
        archive_campaign,
    ],
)
def test_an_open_board_follows_the_settings_that_it_is_drawn_by(
    gm, player, ada, client_for, change
):
    change_ruleset(gm, "damage-points")
    client, poll = client_for(player), reverse("poll", args=[gm.campaign_id])
    token = client.get(poll).text.split('name="token" value="')[1].split('"')[0]
    change(gm)
    assert client.get(poll, {"token": token}).status_code == 200


def test_a_usual_endurance_follows_a_change_of_ruleset(gm, open_tab):
    change_ruleset(gm, "damage-points")
    open_tab("new_character").send(name="Ada")
    change_ruleset(gm, "cairn-hill")
    assert card(gm, gm.campaign.characters.get().key).limits["st"] == 16
