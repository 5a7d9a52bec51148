"""Twins in which the secret is who else there is, and what they do unseen."""

import pytest

from campaigns.services.actions.acting import change_rules
from campaigns.services.characters import parties
from campaigns.services.characters.editing import add_characters
from campaigns.services.errors import Refusal
from tests.secrecy.plots import COLD_MARCH, LAIR, LURKER, add_lurker, infect, send_lurker_off, wound
from tests.support.table import act, add, board, campaign_state, skip


def test_a_hidden_npc_goes_off_alone_and_comes_back_unnoticed(twins, gm, ada):
    def story(twin):
        act(gm, "supply", food=9)
        twin.glance()
        if twin.secret:
            add_lurker(gm)
            send_lurker_off(gm)
            act(gm, "routine", party=LAIR, blocks=COLD_MARCH)
            skip(gm, "1d", LAIR)
        twin.look()
        change_rules(gm, {"crippling": False})
        act(gm, "supply", mode="count")
        skip(gm, "2d")
        twin.glance()
        if twin.secret:
            assert parties.join(gm, LAIR, campaign_state(gm).live[0].id)
        twin.glance()

    twins.assert_alike(story)


def test_a_character_who_meets_a_hidden_party_does_not_join_it_by_name(gm, other_player, ada, bo):
    add_lurker(gm)
    send_lurker_off(gm)
    parties.join(gm, LAIR, parties.split(gm, [bo], "Scouts"))
    assert board(other_player).clock.name == "Scouts"


def test_the_party_cannot_part_from_hidden_npcs_alone(gm, ada, bo):
    add_lurker(gm)
    with pytest.raises(Refusal, match="Send the hidden NPCs off instead"):
        parties.split(gm, [ada, bo], "Everyone")


def test_a_retired_hidden_npc_leaves_no_gap_in_the_numbers(twins, gm):
    def story(twin):
        if twin.secret:
            add_lurker(gm, "Goblin", count=2)
            act(gm, "retire", who=LURKER)
        twin.glance()
        add_characters(gm, "Goblin", {"npc": True}, count=2)
        twin.look()

    twins.assert_alike(story)


def test_what_other_parties_do_stays_with_them_even_when_two_of_them_join(twins, gm, bo):
    def story(twin):
        skip(gm, "1h")
        scouts = parties.split(gm, [bo], "Scouts")
        rear = parties.split(gm, [add(gm, "Cy")], "Rearguard")
        twin.glance()
        if twin.secret:
            act(gm, "routine", party=rear, blocks=COLD_MARCH)
            wound(gm, bo)
            skip(gm, "1d", rear)
            assert parties.join(gm, scouts, rear)
        twin.look()

    twins.assert_alike(story)


def test_the_story_that_another_party_brings_back_holds_none_of_its_secrets(twins, gm, ada, bo):
    def story(twin):
        act(gm, "routine", blocks=COLD_MARCH)
        scouts = parties.split(gm, [bo], "Scouts")
        skip(gm, "20h")
        wound(gm, ada)
        twin.glance()
        if twin.secret:
            add_lurker(gm, party=scouts)
            infect(gm, LURKER, delay="10h")
        twin.glance()
        skip(gm, "2d", scouts)
        assert parties.join(gm, scouts, campaign_state(gm).live[0].id)
        twin.glance()

    twins.assert_alike(story)


def test_a_hidden_npc_carries_no_story_from_one_party_to_another(twins, gm, bo):
    def story(twin):
        scouts = parties.split(gm, [bo], "Scouts")
        act(gm, "supply", party=scouts, food=9)
        twin.glance()
        if twin.secret:
            add_lurker(gm, party=scouts)
            send_lurker_off(gm)
            assert parties.join(gm, LAIR, campaign_state(gm).live[0].id)
        twin.glance()

    twins.assert_alike(story)


def test_a_players_new_character_cannot_be_placed_with_another_party(gm, other_player, ada, bo):
    first, scouts = campaign_state(gm).live[0].id, parties.split(gm, [bo], "Scouts")
    for party in (None, first):
        (spy,) = add_characters(other_player, "Spy", {}, party=party)
        assert spy in campaign_state(gm).parties[scouts].bodies
