"""Asking by command to be mentioned when the party knows that one's character is in danger."""

import pytest

from campaigns import tasks
from campaigns.models import Webhook
from tests.alerts.helpers import cut, infect, work
from tests.support.table import board, skip


@pytest.fixture
def mentioned(campaign, discord, settings, monkeypatch):
    """Sends what is due, and gives everyone whom a post has been allowed to mention."""
    settings.PRIVATE_WEBHOOKS = True
    monkeypatch.setattr(tasks.deliver, "delay", tasks.deliver.run)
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
