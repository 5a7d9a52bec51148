"""The board when it is crowded, held, in error, changing under the reader, or cut off."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.characters.editing import add_characters
from tests.browser.playing import board_of, card, fill, open_form
from tests.conftest import PASSWORD
from tests.requests.helpers import ask
from tests.support.steps import PAIN_RULESETS
from tests.support.table import act, skip

LONG_NAME = "Ser Maximilian Featherstonehaughcholmondeleymarjoribanks"


@pytest.mark.parametrize("ruleset", PAIN_RULESETS)
def test_a_crowded_held_board_with_a_faulty_form_is_accessible(
    open_page, assert_accessible, gm, player, ada, bo, ruleset
):
    change_ruleset(gm, ruleset)
    others = add_characters(gm, LONG_NAME, {}, count=10)
    wolves = add_characters(gm, "Wolf", {"npc": True}, count=12)
    for who in (others[0], wolves[0]):
        act(gm, "fall", who=who, pain=2)
    act(gm, "poison", who=ada, name="Hemlock", pain=3, progression="1h", diagnosed=True)
    skip(gm, "1d")

    page, phone = open_page(gm, board_of(gm)), open_page(player, board_of(gm), "phone")
    expect(page.get_by_label("Who needs attention").get_by_role("link").first).to_have_text("Ada")
    open_form(page, "Harm", "Wound").locator("#apply").click()
    expect(page.locator("#panel .errors").first).to_be_visible()
    card(page, "Ada").locator("summary").first.click()
    for each in (page, phone):
        expect(each.locator("#hold")).to_contain_text("about to turn critical")
        expect(each.locator("#dangers")).to_contain_text("death")
        expect(card(each, "Ada")).to_contain_text("As things stand")
        assert_accessible(each)


def test_a_poll_disturbs_nothing_in_the_parts_that_load_later(open_page, gm, player, ada, bo):
    for who in (ada, bo):
        act(gm, "wound", who=who, kind="closed", pain=2)
    ask(player, "fall", who=ada, metres=2)
    page = open_page(gm, board_of(gm))
    card(page, "Ada").locator("summary").first.click()
    prognosis = card(page, "Bo").locator(".prognosis")
    for course in ("As things stand", "Treated now"):
        prognosis.get_by_label(course).uncheck()
    prognosis.get_by_text("what this assumes").click()
    for fold in ("Since my last post", "Decline"):
        page.get_by_text(fold, exact=True).click()
    reason = page.get_by_label("Reason, for the player")
    reason.fill("Half typ")

    ask(player, "fall", who=ada, metres=3)
    act(gm, "wound", who=bo, name="Gash", kind="open", pain=3)
    expect(page.locator("#requests li")).to_have_count(2)
    expect(page.locator("#post-news")).to_contain_text("Gash")
    expect(prognosis).to_contain_text("dead in")
    expect(reason.first).to_be_focused()
    expect(reason.first).to_have_value("Half typ")
    expect(page.locator("details[open]")).to_have_count(4)
    expect(prognosis).to_be_visible()
    expect(prognosis.locator("input:checked")).to_have_count(0)


def test_the_board_recovers_from_a_lost_connection_and_sign_in(open_page, console_errors, gm, ada):
    page = open_page(gm, board_of(gm))
    trouble = page.locator("#request-trouble .notice")
    fill(open_form(page, "Harm", "Wound"), ["Ada"], name="Kick", kind="Closed", strength=5)

    # The connection drops just after a poll, so the banner misses what the cards were told.
    page.route("**/dangers/*", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        act(gm, "wound", who=ada, name="Gash", kind="open", pain=3)
    page.context.set_offline(True)
    expect(trouble).to_contain_text("cannot be reached")
    page.unroute("**/dangers/*")
    page.context.set_offline(False)
    expect(page.locator("#dangers")).to_contain_text("gash turns critical")
    expect(trouble).to_be_hidden()

    Session.objects.all().delete()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Sign in again").click()
    popup.value.get_by_label("Name or email").fill("gwen")
    popup.value.get_by_label("Password").fill(PASSWORD)
    popup.value.keyboard.press("Enter")
    expect(trouble).to_be_hidden()
    page.locator("#apply").click()
    expect(card(page, "Ada")).to_contain_text("Kick")
    provoked = ("Failed to load resource", "htmx:", "Response Status Error Code")
    console_errors[:] = [error for error in console_errors if not error.startswith(provoked)]
