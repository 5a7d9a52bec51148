import pytest
from playwright.sync_api import expect

from campaigns.services.clock import controls, running
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.browser.playing import board_of, card, fill, open_form, skip
from tests.support import table
from tests.support.table import act, body, pains


@pytest.fixture
def page(open_page, gm, ada, bo):
    return open_page(gm, board_of(gm))


def heading(page):
    return page.get_by_role("heading", level=1)


@pytest.mark.smoke
def test_a_double_click_applies_once(page, gm, ada):
    fill(open_form(page, "Harm", "Wound"), ["Ada"], kind="Closed", strength=5)
    page.locator("#apply").dblclick(delay=150)
    page.get_by_role("button", name="+ hour").dblclick(delay=150)
    expect(heading(page)).to_have_text("Day 1, 09:00")
    assert (len(pains(gm, ada)), table.now(gm)) == (1, HOUR)


def test_it_asks_before_a_blow_that_may_kill(page, gm, ada):
    fill(open_form(page, "Harm", "Wound"), ["Ada"], strength=9, roll=4)
    page.locator("#apply").click()
    expect(page.get_by_text("This may kill Ada.")).to_be_visible()
    assert body(gm, ada).alive
    page.get_by_role("button", name="Apply it anyway").click()
    expect(card(page, "Ada")).to_contain_text("dead")


def test_a_step_while_paused_shows_on_every_open_page(page, open_page, gm, co_gm, player):
    controls.set_pace(gm, RealTime(HOUR))
    others = [open_page(member, board_of(gm)) for member in (co_gm, player)]
    page.get_by_role("button", name="+ hour").click()
    for each in (page, *others):
        expect(heading(each)).to_have_text("Day 1, 09:00")
        expect(each.locator("#clock")).to_contain_text("paused")


def test_a_poll_keeps_what_is_typed_focused_and_open(page, gm, ada, bo):
    act(gm, "expose", who=ada, type="frostbite", strength=3)
    table.skip(gm, "5h")
    page.locator("#journal summary").click()
    expect(page.locator("#journal details .line")).to_have_count(5)
    fill(open_form(page, "Harm", "Wound"), name="Half typed")
    card(page, "Bo").get_by_role("button", name="Harm").focus()
    act(gm, "wound", who=bo, name="Bruise", kind="closed", pain=1)
    expect(page.locator("#announcer")).to_contain_text("Bo · Bruise: light.")
    expect(card(page, "Bo").get_by_role("button", name="Harm")).to_be_focused()
    expect(page.locator("#action [name=name]")).to_have_value("Half typed")
    expect(page.locator("#journal details[open] .line")).to_have_count(5)


@pytest.mark.smoke
def test_a_fight_can_be_run_by_keyboard(page, gm, ada):
    def tab_to(control):
        for _ in range(120):
            if control.evaluate("control => control === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail("The control cannot be reached with Tab")

    tab_to(card(page, "Ada").get_by_role("button", name="Harm"))
    page.keyboard.press("Enter")
    expect(page.locator("#action [name=name]")).to_be_focused()
    for key in ["S", "Tab", "Tab", "5", "Tab", "4", "Enter"]:
        page.keyboard.press(key)
    expect(card(page, "Ada")).to_contain_text("bleeding")
    tab_to(card(page, "Ada").get_by_role("button", name="Treat"))
    page.keyboard.press("Enter")
    expect(page.locator("#action [name=target]")).to_be_focused()
    tab_to(page.get_by_role("button", name="Begin treatment"))
    page.keyboard.press("Enter")
    expect(card(page, "Ada")).to_contain_text("treatment by Bo ends")
    tab_to(page.get_by_role("button", name="Next event"))
    page.keyboard.press("Enter")
    expect(card(page, "Ada")).to_contain_text("bound")


def test_countdowns_tick_between_polls(open_page, gm, player, ada):
    act(gm, "wound", who=ada, kind="closed", pain=0)
    controls.set_pace(gm, RealTime(60 * HOUR), start=True)
    page = open_page(player, board_of(gm), "phone")
    page.route("**/poll/**", lambda route: route.fulfill(status=204))
    expect(heading(page)).not_to_have_text(heading(page).inner_text())


def test_a_long_skip_shows_its_progress_and_can_be_stopped(page, gm, ada, monkeypatch):
    monkeypatch.setattr(running, "SLICE", 50)
    act(gm, "expose", who=ada, type="hypothermia", strength=3)
    skip(page, "300 days")
    expect(page.get_by_role("progressbar", name="The skip")).to_be_visible()
    page.get_by_role("button", name="Stop the skip").click()
    expect(page.locator("#journal")).to_contain_text("The clock is moved on by")
    assert table.now(gm) < 100 * 24 * HOUR
