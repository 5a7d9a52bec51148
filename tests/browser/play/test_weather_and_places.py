import pytest
from playwright.sync_api import expect

from campaigns.models import Disease
from tests.browser.playing import board_of, enter, fill, open_form, skip


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_a_gm_saves_the_plague_town_then_enters_and_leaves_it_in_a_click(
    open_page, assert_accessible, gm, player, ada, bo, screen
):
    Disease.objects.create(campaign=gm.campaign, name="Black pox", strength=5, healing="9 days")
    page, theirs = open_page(gm, board_of(gm), screen), open_page(player, board_of(gm))
    form = open_form(page, "Party", "Weather, places")
    save = form.get_by_role("button", name="Save as a preset")
    save.click()
    expect(form.locator("#preset-refusal")).to_contain_text("Name")
    fill(form, ["It is a place"], name="the plague town", hazard="Black pox", chance=10)
    save.click()
    form.get_by_role("button", name="Begin the plague town now").click()
    for each in (page, theirs):
        expect(each.locator("#clock")).to_contain_text("in the plague town")
    assert "pox" not in theirs.content()
    assert_accessible(page)

    page.get_by_role("button", name="Leave the plague town").click()
    expect(page.locator("#clock")).not_to_contain_text("plague town")
    expect(page.locator("#journal").get_by_text("No longer in the plague town")).to_have_count(1)
    page.on("dialog", lambda question: question.accept())
    form.get_by_role("button", name="Delete the plague town").click()
    expect(form.get_by_role("list", name="Presets")).not_to_contain_text("plague town")


def test_a_blizzard_ends_by_itself(open_page, gm, ada, bo):
    page = open_page(gm, board_of(gm))
    enter(page, "Party", "Circumstances", ["Blizzard"], lasts="30 min")
    expect(page.locator("#clock")).to_contain_text("blizzard until 08:30")
    skip(page, "40 min")
    expect(page.locator("#journal").get_by_text("Blizzard is over")).to_have_count(1)
    expect(page.locator("#clock")).not_to_contain_text("blizzard")
