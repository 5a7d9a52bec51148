import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Topic, Webhook
from campaigns.services.alerts import subscriptions
from campaigns.services.alerts.outbox import tell_gms
from campaigns.services.history import changes, corrections
from campaigns.sheets.alerts.facts import Text
from campaigns.sheets.alerts.wording import GREETING
from campaigns.views.alerts.inbox import PAGE_SIZE
from tests.alerts.helpers import alerts, infect, posts
from tests.requests.helpers import ask
from tests.support.discord import TOKEN

MARK = 'class="unread">'
ADDRESS = f"https://discord.com/api/webhooks/1/{TOKEN}?thread_id=2"


def test_the_mark_costs_no_query_and_goes_once_the_alerts_are_read(gm, client_for):
    client, board = client_for(gm), reverse("board", args=[gm.campaign_id])
    tell_gms(gm.campaign, Text("<b>Ada</b> asks."))
    with CaptureQueriesContext(connection) as queries:
        assert MARK in client.get(board).text
    assert not [each for each in queries if "campaigns_alert" in each["sql"]]
    assert "&lt;b&gt;Ada&lt;/b&gt; asks." in client.get("/alerts/").text
    assert MARK not in client.get(board).text


def test_the_mark_stays_while_an_older_page_is_unread(gm, client_for):
    for _ in range(PAGE_SIZE + 1):
        tell_gms(gm.campaign, Text("Ada asks."))
    client = client_for(gm)
    assert MARK in client.get("/alerts/").text
    assert MARK not in client.get("/alerts/?page=2").text


def test_the_page_takes_no_more_queries_for_more_alerts(gm, player, ada, client_for):
    client, counts = client_for(gm), []
    for height in range(1, 7):
        ask(player, "fall", who=ada, metres=height)
        corrections.commit(gm, changes.undoing(infect(gm, ada, delay="0")))
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/alerts/").text.count("<article") == 3 * height
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_nobody_reads_anothers_alerts(gm, player, client_for):
    tell_gms(gm.campaign, Text("Ada asks."))
    assert "All is quiet" in client_for(player).get("/alerts/").text


def test_old_alerts_are_purged(gm, wall):
    tell_gms(gm.campaign, Text("old"))
    wall.shift(subscriptions.ALERTS_KEPT_FOR * 2)
    tell_gms(gm.campaign, Text("new"))
    subscriptions.purge_old_alerts()
    assert alerts(gm) == [["new"]]


def test_a_player_mutes_what_they_untick(player, client_for):
    page = reverse("alert_settings", args=[player.campaign_id])
    client_for(player).post(page, {"in_app": ["stop", "danger", "symptoms", "supplies", "request"]})
    assert player.subscription.muted_in_app == [Topic.CORRECTION]
    assert set(player.subscription.muted_by_email) == set(Topic)


def test_a_webhook_is_greeted_never_shown_again_and_can_be_removed(gm, client_for):
    client, page = client_for(gm), reverse("webhook", args=[gm.campaign_id])
    shown = client.post(page, {"address": ADDRESS, "topics": ["stop"]}, follow=True).text
    assert "discord.com" in shown
    assert TOKEN not in shown
    exported = client.get(reverse("campaign_file", args=[gm.campaign_id]))
    assert (exported.status_code, TOKEN in exported.text) == (200, False)
    client.post(page, {"topics": ["stop", "danger", "supplies"]})
    assert list(Webhook.objects.values_list("address", "muted")) == [(ADDRESS, ["correction"])]
    assert posts(gm) == [[GREETING]]
    client.post(reverse("remove_webhook", args=[gm.campaign_id]))
    assert (Webhook.objects.count(), posts(gm)) == (0, [])


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("", "Paste the webhook’s address"),
        ("discord", "Paste the whole address"),
        ("https://[::1/", "Paste the whole address"),
        ("https://discord.com/channels/1/2", "not a webhook’s address"),
        ("http://discord.com/api/webhooks/1/a", "begins with https"),
        ("https://discord.com/api/webhooks/1/a?thread_id=general", "only the thread’s number"),
        ("https://localhost/hook", "private address"),
        ("https://127.0.0.1/hook", "private address"),
        ("https://[::1]/hook", "private address"),
    ],
)
def test_a_bad_address_is_refused_with_advice(gm, client_for, address, advice):
    page = client_for(gm).post(reverse("webhook", args=[gm.campaign_id]), {"address": address})
    assert advice in page.text
    assert not Webhook.objects.exists()
