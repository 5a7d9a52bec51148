from playwright.sync_api import expect

from campaigns.models import Dispatch, Webhook
from tests.alerts.helpers import cut
from tests.browser.playing import open_form
from tests.posts.helpers import blizzard
from tests.requests.helpers import path
from tests.support.table import act, skip


def test_a_gms_daily_post_takes_one_click(open_page, assert_accessible, gm, ada, bo):
    Webhook.objects.create(campaign=gm.campaign, address="http://127.0.0.1/api/webhooks/1/a")
    page = open_page(gm, path("board", gm), permissions=["clipboard-read", "clipboard-write"])
    recap = page.locator("#recap")
    blizzard(gm, "2h")
    skip(gm, "3h")
    expect(recap).to_contain_text("Blizzard")
    assert_accessible(page)
    recap.get_by_role("button", name="Copy my post").click()
    expect(recap).to_contain_text("Your last post has all the news.")
    assert "08:00 to 10:00 · Blizzard." in page.evaluate("navigator.clipboard.readText()")

    cut(gm, ada)
    recap.get_by_role("button", name="Post to Discord").click()
    expect(recap).to_contain_text("Your last post has all the news.")
    assert "Blizzard" not in Dispatch.objects.get(text__contains="Sword cut").text
    recap.get_by_role("button", name="Got it").click()
    expect(recap).to_be_hidden()


def test_a_players_own_state_stays_on_their_phones_first_screen(open_page, gm, player, ada, bo):
    page = open_page(player, path("board", gm), "phone")
    blizzard(gm, "2h")
    skip(gm, "3h")
    expect(page.locator("#recap")).to_contain_text("Blizzard")
    expect(page.locator("#recap")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("heading", name="Ada").first).to_be_in_viewport()


def test_news_never_moves_a_gms_form(open_page, gm, co_gm, ada, bo):
    page = open_page(gm, path("board", gm))
    recap = page.locator("#recap")

    def place():
        open_form(page, "Harm", "Wound")
        return page.locator("#panel").evaluate("panel => panel.offsetTop")

    def stays_put_through(name, who):
        before = place()
        skip(co_gm, "2h")
        act(co_gm, "wound", who=who, name=name, kind="closed", pain=1)
        expect(recap).to_contain_text(name)
        assert place() == before
        return before

    top = stays_put_through("Kick", ada)
    page.reload()
    assert stays_put_through("Punch", bo) == top
    recap.get_by_role("button", name="Got it").click()
    expect(recap).to_be_hidden()
    assert stays_put_through("Slap", ada) == top
