import pytest
from markdown_it import MarkdownIt

from campaigns.discord import connecting, delivery, webhooks
from campaigns.discord.addresses import endpoint
from campaigns.models import Dispatch, Webhook
from campaigns.services.alerts import delivering
from campaigns.sheets.alerts.facts import Text, dump_facts
from campaigns.sheets.alerts.wording import GREETING
from campaigns.sheets.posts.markup import escape_markdown
from tests.alerts.helpers import alerts, work
from tests.support.discord import TOKEN


def queue(campaign, *texts):
    return [campaign.outbox.create(facts=dump_facts([Text(text)])) for text in texts]


def said(discord):
    return [content.splitlines()[1] for content in discord.contents]


def test_a_post_waits_for_its_receipt_keeps_its_thread_and_mentions_nobody(campaign, discord):
    Webhook.objects.update(address=f"{discord.url}?thread_id=42&wait=false")
    queue(campaign, "**Bo** calls @everyone")
    work()
    assert discord.paths == [f"/api/webhooks/1/{TOKEN}?thread_id=42&wait=true"]
    link = f"<http://127.0.0.1:8000/c/{campaign.id}/>"
    content = f"**The Long Pass**\n\\*\\*Bo\\*\\* calls @\u200beveryone\n{link}"
    assert discord.posts == [{"content": content, "allowed_mentions": {"parse": []}}]
    assert not Dispatch.objects.exists()


def test_discord_is_called_in_the_version_that_counts_in_seconds():
    called = endpoint("https://discord.com/api/webhooks/1/a-b?thread_id=2")
    assert called == "https://discord.com/api/v10/webhooks/1/a-b?thread_id=2&wait=true"


@pytest.mark.parametrize(
    "text", ["**Bo**", "[a](http://b)", "# Bo", "- Bo", "1. Bo", "> `Bo`", "<b>&amp;", "a\\*b_c_"]
)
def test_escaped_text_reads_as_it_was_typed(text):
    opening, inline, _ = MarkdownIt().parse(escape_markdown(text))
    assert opening.type == "paragraph_open"
    assert [(each.type, each.content) for each in inline.children] == [("text", text)]


def test_what_does_not_fit_in_one_post_is_counted(campaign):
    content = webhooks.content_of(campaign.id, campaign.name, ["🩸*" * 100] * 20)
    assert len(content.encode("utf-16-le")) // 2 <= 2000
    assert (content.count("🩸"), content.splitlines()[-2]) == (400, "And 16 more.")


@pytest.mark.parametrize(
    ("body", "headers"), [('{"retry_after": 99.5}', {}), ("<html>", {"Retry-After": "100"})]
)
def test_a_rate_limit_holds_the_whole_channel_for_as_long_as_it_says(
    campaign, discord, wall, body, headers
):
    discord.will_answer(429, body, **headers)
    queue(campaign, "first", "second")
    work()
    work(wall, seconds=99)
    assert said(discord) == ["first"]
    work(wall, seconds=1)
    assert said(discord) == ["first", "first", "second"]


def test_failures_are_retried_ever_later_and_given_up_after_a_day(gm, discord, wall):
    (dispatch,) = queue(gm.campaign, "news")
    waits = []
    for _ in range(14):
        discord.will_answer(503)
        work()
        before = dispatch.due_at
        dispatch.refresh_from_db()
        waits.append((dispatch.due_at - before).total_seconds())
        wall.move_to(dispatch.due_at, tick=False)
    assert (waits[:3], waits[-1]) == ([15, 30, 60], 6 * 3600)
    discord.will_answer(503)
    work()
    assert not Dispatch.objects.exists()
    assert "503" in Webhook.objects.get().trouble
    ((told,),) = alerts(gm)
    assert told.startswith("A post did not reach Discord.")


def test_a_receiver_that_always_asks_for_a_pause_is_not_called_for_ever(campaign, discord, wall):
    queue(campaign, "news")
    discord.answers = [(429, '{"retry_after": 1}', {})] * 20
    for _ in range(20):
        work(wall, seconds=1)
    assert len(discord.posts) == delivering.MOST_TRIES


def test_a_post_that_has_waited_a_day_is_soon_given_up(campaign, discord, wall):
    queue(campaign, "old news")
    discord.answers = [(503, "", {})] * 5
    for _ in range(5):
        work(wall, days=2)
    assert (len(discord.posts), Dispatch.objects.count()) == (3, 0)


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027), (403, 50027)])
def test_a_webhook_that_discord_calls_gone_is_given_up(gm, discord, status, code):
    discord.will_answer(status, f'{{"message": "No", "code": {code}}}')
    queue(gm.campaign, "news")
    work()
    assert (Webhook.objects.get().dead, Dispatch.objects.count()) == (True, 0)
    assert alerts(gm)[0][0].startswith("Posts to Discord have stopped.")


@pytest.mark.parametrize("body", ["<html>error code: 1010", '{"code": 40333}', '{"code": "x"}'])
def test_a_403_that_is_only_a_block_is_tried_again(gm, discord, wall, body):
    discord.will_answer(403, body)
    queue(gm.campaign, "news")
    work()
    work(wall, seconds=15)
    assert (said(discord), alerts(gm)) == (["news", "news"], [])


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [(404, 10003, "another thread_id"), (403, 160005, "Unlock it"), (400, 220001, "A forum")],
)
def test_what_a_gm_must_mend_is_told_once_and_the_posts_wait(
    gm, discord, wall, status, code, advice
):
    discord.answers = [(status, f'{{"code": {code}}}', {})] * 2
    queue(gm.campaign, "first", "second")
    for _ in range(3):
        work(wall, minutes=1)
    assert said(discord) == ["first", "first", "first", "second"]
    ((told,),) = alerts(gm)
    assert advice in told


def test_lasting_refusals_alert_the_gm_once_until_a_post_gets_through(gm, player, discord):
    discord.answers = [(status, "", {}) for status in (400, 400, 400, 200, 400)]
    queue(gm.campaign, "a", "b", "c")
    work()
    told = "A post did not reach Discord. The webhook refused a post (error 400)."
    assert alerts(gm) == [[f"{told} See Settings, Discord."]]
    queue(gm.campaign, "d", "e")
    work()
    assert (len(alerts(gm)), alerts(player)) == (2, [])


def test_after_a_404_it_never_tries_again_and_the_gm_is_told(gm, player, discord, wall):
    discord.will_answer(404)
    queue(gm.campaign, "first", "second")
    work()
    queue(gm.campaign, "third")
    work(wall, days=1)
    assert said(discord) == ["first"]
    ((told,),) = alerts(gm)
    assert told.startswith("Posts to Discord have stopped. The webhook has been deleted")
    assert alerts(player) == []
    connecting.set_webhook(gm, discord.url, [])
    work()
    assert said(discord) == ["first", GREETING]


@pytest.mark.parametrize("status", [307, 400])
def test_a_refused_post_holds_up_no_other_and_no_redirect_is_followed(campaign, discord, status):
    discord.will_answer(status, Location=f"{discord.url}/elsewhere")
    queue(campaign, "first", "second")
    work()
    assert said(discord) == ["first", "second"]
    assert Webhook.objects.get().trouble == ""


def test_a_404_from_an_address_since_replaced_does_not_stop_the_new_one(gm, discord):
    (dispatch,) = queue(gm.campaign, "news")
    replaced = Webhook.objects.get()
    connecting.set_webhook(gm, f"{discord.url}2", [])
    delivery.record_failure(replaced, dispatch, webhooks.GoneError("Deleted."))
    work()
    assert said(discord) == ["news", GREETING]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_private_address_is_not_called_unless_allowed(gm, discord, settings, host):
    settings.PRIVATE_WEBHOOKS = False
    Webhook.objects.update(address=discord.url.replace("127.0.0.1", host))
    queue(gm.campaign, "news")
    work()
    assert discord.posts == []
    assert "private" in alerts(gm)[0][0]


def test_a_receiver_that_hangs_is_tried_again_and_its_address_is_not_logged(
    campaign, discord, monkeypatch, caplog
):
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 0.05)
    discord.awake.clear()
    queue(campaign, "news")
    work()
    assert Dispatch.objects.get().tries == 1
    assert "could not be reached" in caplog.text
    assert TOKEN not in caplog.text


def test_a_post_is_in_one_workers_hands_until_that_worker_is_taken_for_dead(
    campaign, discord, wall
):
    (dispatch,) = queue(campaign, "news")
    assert delivering.take(dispatch.pk)
    assert not delivering.take(dispatch.pk)
    work(wall, seconds=delivering.LEASE.total_seconds())
    assert said(discord) == ["news"]
