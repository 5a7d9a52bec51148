"""The status message, the digest and "Post to Discord", against the stand-in for Discord."""

from datetime import time

import pytest
from django.core import mail

from campaigns import sending, tasks
from campaigns.discord import connecting
from campaigns.models import Campaign, Dispatch, Gathering, User, Webhook
from campaigns.services.alerts import subscriptions
from campaigns.services.alerts.gathering import start_gathering
from campaigns.services.characters.editing import edit_character
from campaigns.services.clock import controls
from campaigns.services.history import changes, corrections
from campaigns.services.posts import choose_style
from campaigns.sheets.posts.news import NEWS, PARTY
from campaigns.timekeeping.pace import RealTime, Scheduled
from rules.quantities.durations import HOUR
from tests.alerts.helpers import alerts, confirm_email, cut, infect, kick, work
from tests.posts.helpers import blizzard
from tests.requests.helpers import path, post
from tests.support.table import act, add, skip

PIA = "80351110224678912"


def test_a_webhook_from_before_gets_nothing_new(gm, ada, discord, wall):
    kick(gm, ada)
    skip(gm, "1h")
    work(wall, days=2)
    assert (discord.posts, Gathering.objects.count()) == ([], 0)


def test_the_form_offers_it_all_to_a_new_webhook_and_turns_it_off(gm, client_for, discord, wall):
    client, page = client_for(gm), path("webhook", gm)
    assert 'id="id_keeps_status" checked' not in client.get(page).text
    client.post(page, {"keeps_status": "on", "digest_hour": "0"})
    assert Webhook.objects.values_list("keeps_status", "digest_hour").get() == (True, 0)
    client.post(page, {"digest_hour": ""})
    work(wall, seconds=15)
    assert (discord.posts, Gathering.objects.count()) == ([], 0)
    connecting.remove_webhook(gm)
    assert 'id="id_keeps_status" checked' in client.get(page).text


def test_a_burst_of_changes_is_one_edit_of_the_status(gm, ada, follow, discord, wall):
    follow(keeps_status=True)
    blizzard(gm, "1d")
    act(gm, "supply", food=8)
    for name in ("Kick", "Slap"):
        kick(gm, ada, name)
        work(wall, seconds=5)
    work(wall, seconds=5)
    assert (len(discord.posts), len(discord.edits)) == (1, 1)
    assert discord.channel()[0].splitlines() == [
        "**The party, Day 1, 08:00**",
        "- Blizzard · food until Day 5",
        "- **Ada**: hurt · Kick (light) · Slap (light)",
        "- **Bo**: fit",
    ]


@pytest.mark.parametrize("secret", [False, True])
def test_a_round_takes_in_what_changes_while_it_is_under_way_secret_or_not(
    gm, ada, follow, discord, wall, monkeypatch, secret
):
    follow(keeps_status=True)
    start_gathering(Campaign.objects.create(id="0", name="First in the round"))
    if secret:
        infect(gm, ada)
    gather = sending.gather
    monkeypatch.setattr(sending, "gather", lambda pk: kick(gm, ada) if pk == "0" else gather(pk))
    work(wall, seconds=15)
    assert "Kick" in discord.channel()[0]


def test_a_round_settles_a_clock_that_the_sweep_has_not_reached(gm, ada, follow, discord, wall):
    blizzard(gm, "10 min")
    controls.set_pace(gm, RealTime(rate=HOUR))
    controls.run(gm)
    follow(keeps_status=True)
    wall.shift(11 * 60)
    tasks.gather()
    work()
    assert "Blizzard" in discord.contents[0]
    assert "Blizzard" not in discord.channel()[0]


def test_a_deleted_status_comes_back_within_the_hour_with_no_change(follow, discord, wall):
    follow(keeps_status=True)
    work(wall, hours=1)
    (status,) = discord.channel()
    discord.messages.clear()
    work(wall, hours=1)
    assert (discord.channel(), len(discord.posts), discord.edits) == ([status], 2, [])


def test_a_status_in_an_archived_thread_is_replaced(gm, ada, follow, discord, wall):
    Webhook.objects.update(address=f"{discord.url}?thread_id=7")
    follow(keeps_status=True)
    discord.archived.add("7")
    kick(gm, ada)
    work(wall, seconds=15)
    (status,) = discord.channel("7")
    assert ("Kick" in status, alerts(gm)) == (True, [])


def test_a_receiver_that_gives_no_id_gets_one_post_for_each_change(gm, ada, follow, discord, wall):
    discord.answers = [(204, "", {})] * 5
    follow(keeps_status=True)
    work(wall, hours=2)
    kick(gm, ada)
    work(wall, seconds=15)
    assert ["Kick" in each for each in discord.contents] == [False, True]


def test_a_deleted_status_is_posted_anew_and_the_webhook_lives(gm, ada, follow, discord, wall):
    follow(keeps_status=True)
    discord.messages.clear()
    for name in ("Kick", "Slap"):
        kick(gm, ada, name)
        work(wall, seconds=15)
    (status,) = discord.channel()
    assert "Slap" in status
    assert (len(discord.posts), Webhook.objects.get().dead, alerts(gm)) == (2, False, [])


def test_a_running_clock_turns_the_day_of_the_status_by_itself(gm, follow, discord, wall):
    controls.set_pace(gm, RealTime(rate=16 * HOUR))
    controls.run(gm)
    follow(keeps_status=True)
    work(wall, minutes=59)
    assert discord.channel()[0].startswith("**The party, Day 1**")
    work(wall, minutes=1)
    assert discord.channel()[0].startswith("**The party, Day 2**")


@pytest.mark.slow
def test_a_long_status_takes_as_many_messages_as_it_needs(gm, follow, discord, wall):
    walkers = [add(gm, f"{number} {'Long name ' * 5}") for number in range(12)]
    for who in walkers * 2:
        kick(gm, who, "A bruise with a long story " * 2)
    follow(keeps_status=True)
    whole = discord.channel()
    assert (len(whole), "\n".join(whole).count("Long name**")) == (2, 12)
    del discord.messages[min(discord.messages)]
    work(wall, hours=1)
    assert discord.channel() == whole
    skip(gm, "30d")
    work(wall, seconds=15)
    (short,) = discord.channel()
    assert short.count("Long name**") == 12


def test_a_skip_in_mid_fight_brings_a_digest(gm, ada, follow, discord, wall):
    act(gm, "begin_combat")
    follow(digest_hour=18)
    kick(gm, ada)
    controls.skip(gm, controls.one_round)
    work(wall, seconds=15)
    assert "Kick" in discord.channel()[0]


def test_a_skip_brings_a_digest_unless_nothing_happened(gm, ada, follow, discord, wall):
    follow(digest_hour=18)
    skip(gm, "1h")
    work(wall, seconds=15)
    kick(gm, ada)
    work(wall, seconds=15)
    assert discord.channel() == []
    skip(gm, "1h")
    work(wall, seconds=15)
    digest = "**The party, Day 1, 10:00**\n- **Ada**: fit → hurt · new: Kick (light)"
    assert discord.channel() == [digest]


def test_otherwise_it_comes_at_the_gms_hour_and_once(gm, ada, follow, discord, wall):
    User.objects.filter(pk=gm.user_id).update(time_zone="Europe/Oslo")
    follow(digest_hour=18)
    kick(gm, ada)
    work(wall, hours=4, minutes=59)
    assert discord.channel() == []
    work(wall, minutes=1)
    assert len(discord.channel()) == 1
    work(wall, days=1)
    assert len(discord.channel()) == 1


def test_a_scheduled_step_brings_a_digest(gm, ada, follow, discord, wall):
    pace = Scheduled(weekdays=frozenset(range(7)), at=time(13), zone="UTC", step=HOUR)
    controls.set_pace(gm, pace)
    controls.run(gm)
    follow(digest_hour=18)
    kick(gm, ada)
    work(wall, hours=1)
    work(wall, seconds=15)
    assert "Kick" in discord.channel()[0]


def test_it_keeps_to_the_rate_limit_that_discord_announces(campaign, discord, wall):
    discord.limit = (2, 10)
    for number in "12345":
        campaign.outbox.create(text=number)
    work()
    assert discord.channel() == ["1", "2"]
    for _ in range(2):
        work(wall, seconds=10)
    assert (discord.channel(), discord.limited) == (list("12345"), 0)


def test_a_gms_daily_post_is_one_click_and_holds_no_full_detail(gm, ada, discord, client_for):
    infect(gm, ada, delay="0", diagnosed=True)
    kick(gm, ada)
    choose_style(gm, "bbcode", full_detail=True)
    click = {"discord": NEWS, "stamp": post(gm).stamp}
    assert "Marsh fever" in post(gm).news
    for _ in range(2):
        client_for(gm).post(path("post_text", gm), click)
    work()
    assert discord.channel() == ["**The party, Day 1, 08:00**\n- **Ada**: hurt · new: Kick (light)"]
    gm.refresh_from_db()
    assert post(gm).news == ""


def test_players_post_only_if_the_gm_lets_them_and_by_name(player, follow, discord, client_for):
    for open_to_players in (False, True):
        follow(open_to_players=open_to_players)
        page = client_for(player).get(path("post_text", player)).text
        assert ("Post to Discord" in page) == open_to_players
        client_for(player).post(path("post_text", player), {"discord": PARTY})
    work()
    (posted,) = discord.channel()
    assert posted.endswith("- **Bo**: fit\nPosted by pia")


def test_what_is_undone_and_hidden_before_it_is_sent_is_never_sent(gm, ada, follow, discord, wall):
    follow(keeps_status=True)
    key = kick(gm, ada)
    discord.will_answer(503)
    work(wall, seconds=15)
    corrections.commit(gm, changes.undoing(key, "", hide=True))
    work(wall, minutes=1)
    assert not [each for each in discord.edits[1:] if "Kick" in each["content"]]
    assert not Dispatch.objects.exists()


def test_names_mention_nobody_but_a_player_who_asked_is_told_of_their_danger(
    gm, player, other_player, ada, follow, discord, wall, client_for
):
    follow(keeps_status=True, digest_hour=18)
    edit_character(gm, ada, {}, name="@everyone <@1> **")
    for member, mention in ((player, PIA), (other_player, "1" * 18)):
        client_for(member).post(path("alert_settings", member), {"mention": mention})
    cut(gm, ada)
    skip(gm, "1d")
    work(wall, seconds=15)
    alert, *others = [*discord.posts[1:], *discord.edits]
    assert alert["allowed_mentions"] == {"parse": [], "users": [PIA]}
    assert alert["content"].startswith(f"**The Long Pass, Day 1, 09:59** <@{PIA}>\n")
    assert [each["allowed_mentions"] for each in others] == [{"parse": []}] * 2
    assert all("@\u200beveryone \\<@\u200b1\\> \\*\\*" in each["content"] for each in others)


def test_the_digest_goes_by_email_to_those_who_ask_until_they_stop_it(
    gm, player, other_player, ada, bo, wall, settings, client_for
):
    settings.SENDS_EMAIL = True
    for member in (player, other_player):
        confirm_email(member)
    client_for(player).post(path("alert_settings", player), {"digest_hour": "7"})
    for stopped in (False, True):
        if stopped:
            subscriptions.stop_emails(player)
        kick(gm, ada)
        skip(gm, "1h")
        work(wall, seconds=15)
    (email,) = mail.outbox
    assert email.to == ["pia@example.com"]
    assert email.body.startswith("The party, Day 1, 09:00\nAda: fit → hurt · penalty 0 → −1")


def test_an_idle_sweep_is_one_query_for_a_followed_campaign(follow, django_assert_num_queries):
    follow(keeps_status=True, digest_hour=18)
    with django_assert_num_queries(1):
        tasks.sweep()
