from playwright.sync_api import expect

from campaigns.services.characters.sharing import share, stop_sharing
from tests.alerts.helpers import cut
from tests.requests.helpers import ask, path
from tests.support.table import act


def test_a_player_asks_on_a_phone_and_the_gm_answers(
    open_page, assert_accessible, gm, player, ada, bo
):
    cut(gm, ada)
    phone, board = open_page(player, path("board", gm), "phone"), open_page(gm, path("board", gm))
    phone.get_by_role("button", name="Get treatment").click()
    expect(phone.locator("#panel").get_by_label("Healer")).to_have_value(bo)
    assert_accessible(phone)
    phone.get_by_role("button", name="Go ahead").click()
    expect(phone.get_by_text("Sent to the GM")).to_be_visible()

    board.get_by_text("Decline", exact=True).click()
    board.get_by_label("Reason, for the player").fill("Bo is asleep.")
    ask(player, "fall", who=ada, metres=500)
    expect(board.locator("#requests li")).to_have_count(2)
    assert_accessible(board)
    board.locator("#requests li").first.get_by_role("button", name="Decline it").click()
    expect(phone.locator("#requests")).to_contain_text("Bo is asleep.")
    expect(phone.get_by_text("Sent to the GM")).to_have_count(0)

    expect(board.locator("#requests li")).to_have_count(1)
    board.get_by_role("button", name="Approve", exact=True).click()
    expect(board.locator("#outcome")).to_contain_text("This may kill Ada.")
    board.get_by_role("button", name="Approve it anyway").click()
    expect(phone.locator("#requests")).to_contain_text("approved")


def test_a_healers_player_stops_treating(open_page, assert_accessible, gm, other_player, ada, bo):
    act(gm, "treat", who=ada, target=cut(gm, ada), healer=bo)
    phone = open_page(other_player, path("board", gm), "phone")
    assert_accessible(phone)
    phone.get_by_role("button", name="Stop treating Ada").click()
    expect(phone.locator("#journal")).to_contain_text("breaks off")
    expect(phone.get_by_role("button", name="Stop treating Ada")).to_have_count(0)


def test_a_status_line_is_one_click_from_the_clipboard(open_page, gm, player, ada):
    cut(gm, ada)
    page = open_page(player, path("board", gm), permissions=["clipboard-read", "clipboard-write"])
    page.get_by_label("Markup").select_option("bbcode")
    page.get_by_label("My full detail").check()
    expect(page.locator(f"#status-{ada}")).to_contain_text("penalty")
    page.get_by_role("button", name="Copy status").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == "[b]Ada[/b]: hurt · penalty −2 · Sword cut (moderate, bleeding)"

    page.locator("#post-news summary").click()
    with page.expect_response(lambda answer: "copied=" in (answer.request.post_data or "")):
        page.get_by_role("button", name="Copy the news").click()
    act(gm, "wound", who=ada, name="Kick", kind="closed", pain=1)
    expect(page.locator("#news-text")).to_contain_text("Kick")
    page.get_by_role("button", name="I have posted this").click()
    expect(page.locator("#news-text")).not_to_contain_text("new: Sword cut")
    expect(page.locator("#news-text")).to_contain_text("Kick")
    page.get_by_role("button", name="I have posted this").click()
    expect(page.locator("#post-news")).to_contain_text("Nothing has happened since your last post.")


def test_a_shared_page_follows_the_game_until_it_is_revoked(open_page, console_errors, gm, ada):
    page = open_page(None, share(gm, ada).get_absolute_url(), "phone")
    cut(gm, ada)
    expect(page.locator("#cards")).to_contain_text("Sword cut")
    stop_sharing(gm, ada)
    expect(page.get_by_role("heading", level=1)).to_have_text("This link no longer works")
    console_errors[:] = [error for error in console_errors if "404" not in error]
