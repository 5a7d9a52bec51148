from playwright.sync_api import expect

from campaigns.models import Webhook
from tests.alerts.helpers import cut, infect
from tests.requests.helpers import ask, path
from tests.support.table import skip


def test_a_player_follows_the_mark_to_their_alerts(open_page, assert_accessible, gm, player, ada):
    infect(gm, ada, delay="1h", lore={"symptoms": "Shivers and a dry cough."})
    cut(gm, ada)
    skip(gm, "1d")
    page = open_page(player, "/", "phone")
    assert_accessible(page)
    page.get_by_role("link", name="Alerts new").click()
    expect(page.get_by_role("listitem")).to_contain_text(["about to turn critical", "Shivers"])
    assert_accessible(page)
    page.get_by_role("link", name="Choose alerts").click()
    expect(page.get_by_role("link", name="Alerts", exact=True)).to_be_visible()


def test_the_mark_reaches_a_board_that_is_open(open_page, gm, player, ada):
    page = open_page(gm, path("board", gm))
    expect(page.get_by_role("link", name="Alerts", exact=True)).to_be_visible()
    ask(player, "fall", who=ada, metres=3)
    expect(page.get_by_role("link", name="Alerts new")).to_be_visible()


def test_a_gm_sees_why_posts_have_stopped(open_page, assert_accessible, gm):
    address, trouble = "https://discord.com/api/webhooks/1/a", "The webhook has been deleted."
    Webhook.objects.create(campaign=gm.campaign, address=address, dead=True, trouble=trouble)
    page = open_page(gm, f"/c/{gm.campaign_id}/settings/discord/", "phone")
    expect(page.get_by_text(trouble)).to_be_visible()
    assert_accessible(page)
