"""Linking a person on Discord to a user."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse

from campaigns.discord.commands.accounts import LINK_MINUTES
from campaigns.models import DiscordAccount, LinkOffer, User
from tests.support.slash_commands import Chatter


@pytest.fixture
def newcomer(discord, chatter_for):
    return Chatter(discord, "pia")


def link_in(answer):
    assert not answer.public
    return re.search(r"<http://[^/]+(/discord/link/\S+)>", answer.text)[1]


def test_a_first_command_gets_a_link_that_shows_both_names_and_asks(
    newcomer, client_for, player, ada
):
    link, client = link_in(newcomer.send("status")), client_for(player)
    page = client.get(link).text
    assert "<strong>pia_chats</strong> on Discord to <strong>pia</strong>" in page
    assert not DiscordAccount.objects.exists()
    assert link.split("/")[-2] not in str(LinkOffer.objects.values().get())

    client.post(link)
    assert "**Ada**" in newcomer.send("status")


def test_a_link_works_once(newcomer, client_for, player, outsider):
    link = link_in(newcomer.send("status"))
    client_for(player).post(link)
    assert client_for(outsider).get(link).status_code == 410
    assert "has been used" in client_for(outsider).post(link, follow=True).text
    assert DiscordAccount.objects.get().user == player.user


def test_a_link_expires_and_a_new_one_takes_its_place(newcomer, client_for, player, time_machine):
    first, second = link_in(newcomer.send("status")), link_in(newcomer.send("party"))
    client_for(player).post(first)
    time_machine.move_to(LinkOffer.objects.get().made_at + timedelta(minutes=LINK_MINUTES))
    client_for(player).post(second)
    assert not DiscordAccount.objects.exists()


def test_linking_another_discord_account_unlinks_the_first(discord, pia, client_for, player):
    link = link_in(Chatter(discord, "alias").send("status"))
    assert "takes the place of <strong>pia_chats" in client_for(player).get(link).text
    client_for(player).post(link)
    assert link_in(pia.send("status"))


def test_a_name_from_discord_stays_text_on_the_page(newcomer, client_for, player):
    newcomer.user["username"] = "<evil>"
    assert "&lt;evil&gt;" in client_for(player).get(link_in(newcomer.send("status"))).text


def test_a_person_unlinks_on_discord_or_on_the_site(pia, otto, client_for, other_player):
    assert "no longer linked" in pia.send("unlink")
    assert "otto_chats" in client_for(other_player).get(reverse("discord_account")).text
    client_for(other_player).post(reverse("discord_account"))
    assert link_in(pia.send("status"))
    assert link_in(otto.send("status"))


def test_a_deactivated_user_can_do_nothing(pia):
    User.objects.update(is_active=False)
    assert link_in(pia.send("status"))


def test_someone_unlinked_is_suggested_nothing(gwen, newcomer, ada):
    gwen.send("bind")
    assert newcomer.suggestions("treat", "who") == {}
