"""An open form follows the board, keeps what was typed, and sends it once."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import board_of, card, fill, open_form
from tests.support import table
from tests.support.table import act, body, pains


@pytest.fixture
def page(open_page, gm, ada, bo):
    page = open_page(gm, board_of(gm))
    expect(page.locator("#apply")).to_be_visible()
    return page


def poll(page):
    page.evaluate("htmx.trigger('#poller', 'poll')")


def test_enter_pressed_twice_does_not_answer_the_question(page, gm, ada):
    form = open_form(page, "Harm", "Wound")
    fill(form, ["Ada"], strength=9, roll=4)
    for _ in range(2):
        with page.expect_response("**/do/wound/"):
            form.locator("[name=roll]").press("Enter")
        expect(page.locator("#question")).to_be_focused()
        page.keyboard.press("Enter")
    assert body(gm, ada).alive
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(card(page, "Ada")).to_contain_text("dead")


def test_odds_and_lists_follow_the_board_and_keep_what_was_typed(page, gm, ada, bo):
    act(gm, "set", who=bo, healing=9)
    act(gm, "wound", who=ada, kind="closed", pain=1, name="Bump")
    cut = act(gm, "wound", who=ada, kind="closed", pain=1, name="Knock")
    form = open_form(page, "Care", "Treat")
    form.get_by_text("more", exact=True).click()
    fill(form, target="Ada: Knock", note="By the fi")
    expect(page.locator("#odds")).to_contain_text("succeeds 100%")

    act(gm, "set_pain", who=ada, target=cut, pain=5)
    poll(page)
    expect(form.locator("[name=target] :checked")).to_have_text("Ada: Knock (lethal)")
    expect(page.locator("#odds")).to_contain_text("fails 100%")
    page.keyboard.type("re")
    expect(form.locator("[name=note]")).to_have_value("By the fire")

    act(gm, "remove", who=ada, target=cut)
    poll(page)
    expect(form.locator("[name=target] :checked")).to_have_text("Choose again")


def test_what_is_typed_while_a_redraw_is_on_its_way_is_kept(page, gm):
    form, held = open_form(page, "Harm", "Wound"), []
    page.route("**/do/wound/", lambda route: held.append((route, route.fetch())), times=1)
    table.add(gm, "Cy")
    poll(page)
    while not held:
        page.wait_for_timeout(50)
    fill(form, ["Bo"], name="Axe")
    held[0][0].fulfill(response=held[0][1])
    expect(form.get_by_label("Cy")).not_to_be_checked()
    expect(form.get_by_label("Bo")).to_be_checked()
    expect(form.locator("[name=name]")).to_have_value("Axe")


def test_a_players_form_follows_the_board(open_page, gm, player, ada, bo):
    cut = act(gm, "wound", who=ada, kind="open", pain=1, name="Cut")
    page = open_page(player, board_of(player), "phone")
    page.get_by_role("button", name="Get treatment").click()
    page.get_by_label("Remark").fill("It stings")
    act(gm, "set_pain", who=ada, target=cut, pain=3)
    poll(page)
    expect(page.locator("[name=target] :checked")).to_have_text("Ada: Cut (serious)")
    expect(page.get_by_label("Remark")).to_have_value("It stings")


def test_one_slow_click_after_typing_a_when_gives_the_preview(page, gm):
    table.skip(gm, "3h")
    form = open_form(page, "Harm", "Wound")
    form.get_by_text("now", exact=True).click()
    fill(form, ["Ada"], kind="Closed", strength=4, when="2 hours ago")
    form.locator("#apply").click(delay=600)
    expect(page.locator("#review")).to_be_visible()


def test_after_a_lost_answer_only_the_same_blow_is_a_repeat(page, gm, ada, console_errors):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    form = open_form(page, "Harm", "Wound")
    page.route("**/do/wound/", lose_the_answer, times=2)
    fill(form, ["Ada"], kind="Closed", strength=4, roll=4)
    for _ in range(2):
        with page.expect_event("requestfailed", lambda request: request.url.endswith("wound/")):
            form.locator("#apply").click()
    fill(form, strength=5)
    form.locator("#apply").click()
    expect(page.locator("#panel .results")).to_be_visible()
    assert pains(gm, ada) == [1, 2]
    console_errors.clear()


def test_choosing_a_body_keeps_what_was_typed(open_page, gm):
    page = open_page(gm, board_of(gm) + "characters/new/?npc=1")
    page.get_by_role("button", name="Mule").click()
    expect(page.locator("[name=name]")).to_have_value("Mule")
    fill(page, name="Humpy", armour=2)
    page.get_by_role("button", name="Camel").click()
    expect(page.locator("[name=mass]")).to_have_value("550")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#cards")).to_contain_text("Humpy")
    scores = body(gm, gm.campaign.characters.get().key).scores
    assert (scores.armour, scores.dexterity, scores.thirst_factor) == (2, 3, 10)


def test_a_blow_does_not_inherit_everyone_from_a_form_for_the_party(gm, ada, bo, open_page):
    page = open_page(gm, board_of(gm))
    expect(open_form(page, "Party", "Circumstances").locator("[name=who]:checked")).to_have_count(2)
    expect(open_form(page, "Harm", "Wound").locator("[name=who]:checked")).to_have_count(0)
