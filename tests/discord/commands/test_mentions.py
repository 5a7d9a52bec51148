"""Asking by command to be mentioned when the party knows that one's character is in danger."""

import pytest
from django.urls import reverse

from campaigns.discord.commands import accounts
from campaigns.discord.commands.interactions import DiscordUser
from campaigns.models import Subscription, Webhook
from campaigns.services.alerts.subscriptions import choose
from tests.alerts.helpers import cut, infect, work
from tests.support.table import board, skip
from tests.support.workers import run_tasks_at_once


@pytest.fixture
def mentioned(campaign, discord, settings, monkeypatch):
    """Sends what is due, and gives everyone whom a post has been allowed to mention."""
    settings.PRIVATE_WEBHOOKS = True
    run_tasks_at_once(monkeypatch)
    Webhook.objects.create(campaign=campaign, address=discord.url)

    def mentioned():
        work()
        return [who for post in discord.posts for who in post["allowed_mentions"].get("users", [])]

    return mentioned


def test_only_the_player_whose_character_is_in_danger_is_mentioned(gm, pia, otto, ada, mentioned):
    for chatter in (pia, otto):
        assert "posts nothing yet" not in chatter.send("mention", me=True)
    cut(gm, ada)
    skip(gm, "1d")
    assert mentioned() == [pia.user["id"]]


def test_a_player_who_has_changed_their_mind_is_not(gm, pia, ada, discord, mentioned):
    pia.send("mention", me=True)
    pia.send("mention", me=False)
    cut(gm, ada)
    skip(gm, "1d")
    assert mentioned() == []
    assert "about to turn critical" in discord.channel()[0]


def test_a_danger_that_only_its_player_knows_of_mentions_nobody(gm, player, pia, ada, mentioned):
    pia.send("mention", me=True)
    infect(gm, ada, delay="0", progression="1h", diagnosed=True)
    skip(gm, "1d")
    assert "critical" in board(player).clock.hold.dangers[0].text
    assert mentioned() == []


def test_without_a_webhook_it_says_that_nothing_posts(pia):
    assert "posts nothing yet" in pia.send("mention", me=True)


@pytest.mark.parametrize("way", ["command", "page"])
def test_unlinking_ends_the_mentions(gm, player, pia, ada, discord, mentioned, client_for, way):
    pia.send("mention", me=True)
    if way == "command":
        pia.send("unlink")
    else:
        client_for(player).post(reverse("discord_account"))
    cut(gm, ada)
    skip(gm, "1d")
    assert mentioned() == []
    assert "about to turn critical" in discord.channel()[0]


def test_unlinking_leaves_another_id_that_was_typed_in(player, pia):
    choose(player, [], [], mention="1" * 18)
    pia.send("unlink")
    assert Subscription.objects.get(member=player).mention == "1" * 18


def test_a_new_link_ends_the_mentions_of_the_account_that_it_replaces(player, pia):
    def mention_after_linking(discord_id):
        accounts.link(player.user, accounts.offer_link(DiscordUser(id=discord_id, username="pia")))
        return Subscription.objects.get(member=player).mention

    pia.send("mention", me=True)
    assert mention_after_linking(pia.user["id"]) == pia.user["id"]
    assert mention_after_linking("1" * 18) == ""
