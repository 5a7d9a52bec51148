import pytest
from playwright.sync_api import expect

from tests.browser.playing import board_of, card, enter, open_form


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_a_group_moves_in_with_a_stitched_cut_and_a_player_claims_her_character(
    open_page, assert_accessible, gm, player, screen
):
    page = open_page(gm, board_of(gm), screen)
    page.get_by_role("link", name="Add several").click()
    for number, name in enumerate(["Kael", "Dorn"], 1):
        page.get_by_role("group", name=f"Character {number}").get_by_label("Name").fill(name)
    page.get_by_label("Players can claim").check()
    assert_accessible(page)
    page.get_by_role("button", name="Add them").click()
    open_form(page, "Harm", "Wound").get_by_text("more", exact=True).click()
    ticks = ["Kael", "They already have it, and it has been treated"]
    enter(page, "Harm", "Wound", ticks, name="Stitched cut", pain=2)

    hers = open_page(player, board_of(gm), screen)
    assert_accessible(hers)
    hers.get_by_role("button", name="Play Kael").click()
    expect(card(hers, "Kael")).to_contain_text("Stitched cut")
    expect(card(hers, "Kael")).not_to_contain_text("bleeding")
    expect(hers.get_by_role("button", name="Play Dorn")).to_have_count(0)
