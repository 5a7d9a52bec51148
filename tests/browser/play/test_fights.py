"""A fight and its recovery, in each ruleset."""

import pytest
from playwright.sync_api import expect

from campaigns.services.campaign.founding import change_ruleset
from tests.browser.playing import board_of, card, enter, fill, open_form, skip
from tests.support.table import add


@pytest.fixture
def table(open_page, gm, player, ada, bo):
    def sit_down(ruleset):
        change_ruleset(gm, ruleset)
        add(gm, "Wolf", npc=True)
        return open_page(gm, board_of(gm)), open_page(player, board_of(gm), "phone")

    return sit_down


def test_totte(table, assert_accessible):
    gm, player = table("totte")
    form = open_form(gm, "Harm", "Wound")
    fill(form, ["Ada", "In combat", "bite"], name="Wolf bite", strength=2)
    expect(gm.locator("#odds")).to_contain_text("light 25%")
    expect(gm.locator("#odds")).to_contain_text("kills in 3 h to 5 h. Infection risk 80%.")
    enter(gm, "Harm", "Wound", roll=4)
    expect(card(player, "Ada")).to_contain_text("serious in 1 h, critical in 2 h, fatal in 4 h")
    card(gm, "Ada").get_by_role("button", name="Clean").click()
    expect(card(gm, "Ada")).to_contain_text("infection risk 70%")
    assert_accessible(gm)

    enter(gm, "Care", "Treat", target="Ada: Wolf bite")
    enter(gm, "Care", "Standing order", ["Bo", "Treats whatever can be treated"])
    skip(gm, "3 weeks")
    expect(card(player, "Ada")).to_contain_text("fit")


def test_cairn_hill(table, assert_accessible):
    gm, player = table("cairn-hill")
    enter(gm, "Harm", "Wound", ["Ada"], name="Bite", kind="Critical", points=2)
    enter(gm, "Harm", "Stamina", ["Ada"], kind="Burnt", points=3, note="to keep her feet")
    expect(player.locator("#journal")).to_contain_text("to keep her feet")
    enter(gm, "Harm", "Wound", ["Ada", "Wolf"], name="Rockfall", kind="Standard", points=14)
    ada = card(player, "Ada")
    expect(ada).to_contain_text("attacked at difficulty 15")
    expect(ada.locator(".boxes").first.locator(".critical")).to_have_count(3)
    expect(ada).to_contain_text("Stat loss −5")
    assert_accessible(player)

    enter(gm, "Party", "End of combat")
    expect(gm.locator(".bystanders")).to_contain_text("Wolf fit")
    skip(gm, "3 weeks")
    expect(ada).to_contain_text("Hit points 15 of 15")


def test_damage_points(table, assert_accessible):
    gm, player = table("damage-points")
    enter(gm, "Harm", "Wound", ["Ada", "stuck in"], name="Arrow", points="4d1+1")
    enter(gm, "Harm", "Wound", ["Bo"], name="Club", kind="Closed", points=6)
    ada = card(player, "Ada")
    expect(ada).to_contain_text("Damage Points 15 of 20")
    expect(ada).to_contain_text("infection risk 100%")
    enter(gm, "Care", "Heal by magic", ["Bo"], points=6)
    expect(card(gm, "Bo")).to_contain_text("Damage Points 20 of 20")
    skip(gm, "1 day")
    expect(ada).to_contain_text("The infection")
    assert_accessible(gm)

    card(gm, "Ada").get_by_role("button", name="Extract").click()
    expect(card(gm, "Ada")).not_to_contain_text("stuck in it")
    enter(gm, "Care", "Cure infection", ["Ada"])
    skip(gm, "1 week")
    expect(ada).to_contain_text("Scars: Arrow")
    expect(ada).to_contain_text("Damage Points 20 of 20")
