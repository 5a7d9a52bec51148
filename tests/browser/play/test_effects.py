"""An effect from the admin to the card, and off it again."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Effect
from tests.browser.conftest import SCREENS
from tests.browser.playing import board_of, card, enter
from tests.catalog.conftest import admin_url


@pytest.mark.parametrize("screen", SCREENS)
def test_a_gm_writes_a_curse_gives_it_and_ends_it(
    gm, ada, bo, open_page, assert_accessible, screen
):
    page = open_page(gm, admin_url("add", kind="effect"), screen)
    page.get_by_label("Name:").fill("Grey curse")
    page.get_by_label("Save:", exact=True).fill("21")
    page.get_by_label("Acts again every").fill("1 day")
    for number, says in enumerate(["Pale", "Gaunt"], 1):
        page.get_by_label(f"Stage {number} says").fill(says)
        page.get_by_label(f"Stage {number} level").select_option(str(number))
    page.get_by_role("button", name="Save and continue editing").click()
    expect(page.get_by_role("heading", name="Saving at +2")).to_be_visible()
    assert Effect.objects.get(name="Grey curse").stages == "Pale [level 1]\nGaunt [level 2]"
    assert_accessible(page)

    page.goto(board_of(gm))
    enter(page, "Harm", "Effect", ["Ada", "Bo"], name="Bless", lasts="10 rounds")
    enter(page, "Harm", "Effect", ["Ada"], name="", lasts="", entry="Grey curse")
    hers = card(page, "Ada")
    if hers.locator("details").first.get_attribute("open") is None:
        hers.locator("summary").first.click()
    curse = hers.get_by_role("listitem").filter(has_text="Grey curse")
    curse.get_by_role("button", name="Next stage").click()
    expect(curse).to_contain_text("Gaunt")
    expect(hers).not_to_contain_text("no trouble in sight")
    assert_accessible(page)
    curse.get_by_role("button", name="End").click()
    expect(curse).to_have_count(0)
    expect(hers).to_contain_text("Bless")
