"""A board fits its screen, stays still as it loads, and asks for little."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from campaigns.services.characters.editing import edit_character
from tests.browser.playing import board_of, card, fill, open_form
from tests.support.table import act, add

SHIFTS = """() => new Promise(done => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({type: "layout-shift", buffered: true});
  done(observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0));
})"""


@pytest.fixture
def party(gm, ada, bo):
    everyone = [ada, bo, *(add(gm, name) for name in ("Cy", "Di", "Ed"))]
    for who in everyone:
        act(gm, "wound", who=who, name="Bruise", kind="closed", pain=1)
    act(gm, "wound", who=ada, name="Gash", kind="open", pain=3)
    return everyone


def loaded(page):
    expect(page.locator("#dangers")).to_contain_text("turns critical")
    expect(page.locator(".panel > .awaited, .htmx-request")).to_have_count(0)
    return page


def test_a_party_starts_folded_and_a_card_that_was_opened_stays_open(
    open_page, assert_accessible, gm, party
):
    page = loaded(open_page(gm, board_of(gm)))
    row = card(page, "Ada").locator("summary")
    expect(row).to_contain_text("Gash, Bruise")
    expect(row).to_contain_text("critical in 1 h")
    expect(card(page, "Ed")).to_be_in_viewport(ratio=1)
    expect(page.locator(".prognosis")).to_have_count(0)
    assert page.evaluate(SHIFTS) <= 0.02
    assert_accessible(page)

    row.press("Enter")
    expect(card(page, "Ada").get_by_text("As things stand").first).to_be_visible()
    page.reload()
    expect(card(page, "Ada").get_by_text("As things stand").first).to_be_visible()
    expect(page.locator(".prognosis")).to_have_count(1)


def test_the_remedies_move_nothing_on_a_gms_phone(open_page, gm, party):
    page = loaded(open_page(gm, board_of(gm), "phone"))
    expect(page.get_by_role("group", name="Help Ada")).to_be_visible()
    assert page.evaluate(SHIFTS) <= 0.02


def test_a_players_phone_shows_their_state_at_once_and_nothing_jumps(open_page, player, party):
    page = loaded(open_page(player, board_of(player), "phone"))
    band = page.locator(".band").bounding_box()
    assert band["y"] + band["height"] <= page.viewport_size["height"] / 6
    expect(card(page, "Ada").locator(".state")).to_be_in_viewport(ratio=1)
    assert page.evaluate(SHIFTS) <= 0.02
    assert page.evaluate("performance.getEntriesByType('resource').length") < 10


@pytest.mark.parametrize("role", ["gm", "player"])
def test_a_change_reaches_a_page_in_two_answers(open_page, request, gm, ada, party, role):
    page = loaded(open_page(request.getfixturevalue(role), board_of(gm)))
    answers = []
    page.on("response", lambda response: answers.append(response))
    with page.expect_response("**/dangers/*"):
        act(gm, "wound", who=ada, name="Knock", kind="closed", pain=0)
        page.evaluate("htmx.trigger('#poller', 'poll')")
    expect(loaded(page).locator("#post")).to_contain_text("Knock")
    asked = [urlsplit(a.url) for a in answers if a.status != 204 or "/poll/" not in a.url]
    assert [each.path.split("/")[-2] for each in asked] == ["poll", "dangers"]
    assert parse_qs(asked[1].query).get("patient") == ([ada] if role == "player" else None)


def test_a_long_confirmation_folds(open_page, gm, party):
    # Equal results share a line, so no two may have the same working, whatever the dice.
    for dexterity, who in enumerate(party, start=3):
        edit_character(gm, who, {"dexterity": dexterity})
    page = loaded(open_page(gm, board_of(gm)))
    form = open_form(page, "Harm", "Wound")
    fill(form, ["Ada", "Bo", "Cy", "Di", "Ed"], kind="Closed", strength=3)
    form.locator("#apply").click()
    results = page.locator("#panel .results")
    expect(results.locator("summary")).to_contain_text("more")
    expect(results.locator("p:has(strong):visible")).to_have_count(2)
