"""What Discord gets while the party is split."""

import pytest

from campaigns.discord import connecting
from campaigns.discord.refreshing import APART
from campaigns.models import Webhook
from campaigns.services.characters import parties
from tests.alerts.helpers import alerts, cut, kick, work
from tests.requests.helpers import path
from tests.support.table import add, campaign_state, skip

FOLLOWED = {"keeps_status": True, "digest_hour": 18}


@pytest.fixture
def first(gm):
    return campaign_state(gm).live[0].id


def test_by_default_players_are_told_where_their_news_is_and_gms_what_to_do(
    gm, player, bo, follow, discord, wall
):
    follow(**FOLLOWED)
    scouts = parties.split(gm, [bo], "Scouts")
    for _ in range(2):
        kick(gm, bo)
        skip(gm, "1h", scouts)
        work(wall, seconds=15)
    status, signpost = discord.channel()
    assert status == APART
    assert signpost.endswith(f"Yours is at <http://127.0.0.1:8000/c/{gm.campaign_id}/>")
    (told,) = alerts(gm)
    assert [line.partition(".")[0] for line in told] == [
        "The party: Its news waits for a channel",
        "Scouts: Its news waits for a channel",
    ]
    assert alerts(player) == []


def test_a_channel_that_comes_late_gets_the_news_that_waited(gm, bo, follow, discord, wall):
    follow(digest_hour=18)
    scouts = parties.split(gm, [bo], "Scouts")
    kick(gm, bo)
    skip(gm, "1h", scouts)
    work(wall, days=2)
    connecting.set_party_webhook(gm, scouts, f"{discord.url}?thread_id=2")
    work(wall, seconds=15)
    assert discord.channel("2")[1].startswith("**Scouts, Day 1, 09:00**\n- **Bo**: fit → hurt")


def test_a_gm_can_have_the_main_channel_carry_every_party_from_the_moment_of_a_split(
    gm, ada, bo, first, follow, discord, wall, client_for
):
    follow(**FOLLOWED, shares_splits=True)
    scouts = parties.split(gm, [bo], "Scouts")
    cut(gm, bo)
    skip(gm, "1d", scouts)
    work(wall, seconds=15)
    titles = [each.splitlines()[0] for each in discord.channel()]
    assert {"**The Long Pass: Scouts, Day 1, 09:59**", "**The party, Day 1, 08:00**"} < set(titles)
    assert titles.count("**Scouts, Day 1, 09:59**") == 2  # its status and its digest
    assert "waits for a channel" not in str(alerts(gm))
    assert "Its posts go to the main channel" in client_for(gm).get(path("webhook", gm)).text

    follow(**FOLLOWED)
    before = discord.channel()
    kick(gm, ada)
    skip(gm, "1h", first)
    work(wall, seconds=15)
    assert discord.channel() == before


def test_a_partys_status_goes_when_it_is_no_longer_apart(gm, ada, bo, first, follow, discord, wall):
    follow(keeps_status=True, shares_splits=True)
    (together,) = discord.channel()
    scouts = parties.split(gm, [bo], "Scouts")
    work(wall, seconds=15)
    assert len(discord.channel()) == 4
    parties.join(gm, first, scouts)
    work(wall, seconds=15)
    status, signpost = discord.channel()
    assert (status, "split up" in signpost) == (together, True)


def test_the_main_channel_follows_players_who_all_go_off_together(
    gm, ada, bo, follow, discord, wall
):
    add(gm, "Porter", npc=True)
    follow(**FOLLOWED)
    scouts = parties.split(gm, [ada, bo], "Scouts")
    cut(gm, bo)
    skip(gm, "1d", scouts)
    work(wall, seconds=15)
    status, alert, digest = discord.channel()
    assert all(each.startswith("**Scouts, ") for each in (status, digest))
    assert "The clock has stopped" in alert


def test_each_party_is_heard_in_its_own_thread_while_apart(
    gm, ada, bo, follow, discord, wall, client_for
):
    follow(keeps_status=True, digest_hour=18)
    first, scouts = campaign_state(gm).live[0].id, parties.split(gm, [bo], "Scouts")
    for party, thread in ((first, "1"), (scouts, "2")):
        address = f"{discord.url}?thread_id={thread}"
        client_for(gm).post(path("webhook", gm), {"party": party, "address": address})
    kick(gm, ada)
    cut(gm, bo)
    skip(gm, "1h", first)
    skip(gm, "1d", scouts)
    work(wall, seconds=15)
    ours, theirs = ("\n".join(discord.channel(thread)) for thread in "12")
    assert ["split up" in each for each in discord.channel()] == [True, True]
    assert (ours.count("Kick"), "cut" in ours) == (2, False)
    assert ("The clock has stopped" in theirs, "Kick" in theirs) == (True, False)
    assert theirs.count("Sword cut") == 2


def test_a_dead_thread_stops_no_other_channel(gm, bo, follow, discord, wall):
    scouts = parties.split(gm, [bo], "Scouts")
    discord.will_answer(404, '{"code": 10015}')
    connecting.set_party_webhook(gm, scouts, f"{discord.url}?thread_id=2")
    work()
    assert dict(Webhook.objects.values_list("party", "dead")) == {"": False, scouts: True}
