"""One-click buttons: a resend is one action, and a new click is a new one."""

import pytest
from playwright.sync_api import expect

from campaigns.services.history import changes, corrections
from tests.browser.playing import board_of, card, skip
from tests.support.table import act


@pytest.fixture
def page(open_page, gm, ada):
    page = open_page(gm, board_of(gm))
    expect(page.locator("#apply")).to_be_visible()
    return page


def logged(member, do):
    return member.campaign.actions.filter(do=do, undone=False).count()


def test_five_unhurried_clicks_give_five_hours_however_slow_the_answers(page, gm):
    held = []
    page.route("**/clock/", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="+ hour").hover()
    for count in range(1, 6):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(400)
    held[0].continue_()
    expect(page.locator("#clock")).to_contain_text("13:00")
    assert logged(gm, "skip") == 5


def test_a_click_after_a_lost_answer_is_a_resend(page, gm, console_errors):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/poll/**", lambda route: route.fulfill(status=204))
    page.route("**/clock/", lose_the_answer, times=1)
    page.get_by_role("button", name="+ hour").click()
    expect(page.locator("#request-trouble .notice")).to_be_visible()
    with page.expect_response("**/clock/"):
        page.get_by_role("button", name="+ hour").click()
    assert logged(gm, "skip") == 1
    console_errors.clear()


def test_a_player_can_rest_again_after_the_gm_has_hidden_the_first(open_page, gm, player, ada):
    act(gm, "set", who=ada, exertion="moderate")
    page = open_page(player, board_of(player), "phone")
    rest = card(page, "Ada").get_by_role("button", name="Rest")
    with page.expect_response("**/ask/"):
        rest.click()
    first = gm.campaign.actions.latest("entry")
    corrections.commit(gm, changes.undoing(first.key, hide=True))
    page.reload()
    with page.expect_response("**/ask/"):
        rest.click()
    assert logged(gm, "set") == 2


def test_a_refusal_goes_with_the_next_action_or_change(page, gm, ada):
    for move_on in (lambda: skip(page, "1 hour"), lambda: act(gm, "drink", who=ada)):
        page.get_by_role("button", name="Next event").click()
        expect(page.locator("#outcome")).to_contain_text("lies ahead")
        with page.expect_response("**/poll/**"):
            page.evaluate("htmx.trigger('#poller', 'poll')")
        expect(page.locator("#outcome")).to_contain_text("lies ahead")
        move_on()
        expect(page.locator("#outcome")).to_be_empty()
