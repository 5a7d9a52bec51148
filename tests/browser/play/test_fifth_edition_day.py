"""A day of Hit Points, played by a GM on a laptop and a player on a phone."""

from playwright.sync_api import expect

from campaigns.services.campaign.founding import change_ruleset
from tests.browser.playing import board_of, card, enter, fill, open_form, skip
from tests.support.table import add


def opened(page, name):
    details = card(page, name).locator("details[data-card]")
    if details.get_attribute("open") is None:
        details.locator("> summary").click()
    return card(page, name)


def own_entry(phone, button, verb, **fields):
    opened(phone, "Ada").get_by_role("button", name=button, exact=True).click()
    form = phone.get_by_role("form", name=button)
    fill(form, **fields)
    form.get_by_role("button", name=verb).click()
    expect(form).to_have_count(0)


def test_a_fifth_edition_day(open_page, assert_accessible, monkeypatch, gm, player):
    faces = {"entered_death_save": 12, "hit_die": 5, "weather_save": 2, "hunger_save": 2}
    monkeypatch.setattr(
        "rules.quantities.dice.Dice.roll",
        lambda dice, die, *name: faces.get(die.purpose, die.sides),
    )
    change_ruleset(gm, "hit-points")
    add(gm, "Ada", player, max_hp=20, hit_dice=2, con=1)
    add(gm, "Bo", max_hp=30, hit_dice=2, protection=1)
    page, phone = open_page(gm, board_of(gm)), open_page(player, board_of(gm), "phone")

    page.get_by_role("link", name="Add foes").click()
    fill(page.locator("form.card"), max_hp=7)
    page.get_by_label("Name", exact=True).fill("Cultist")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    page.locator("#other-harm").click()
    form = open_form(page, "Harm", "Damage")
    for name in ("Ada", "Cultist"):
        form.get_by_role("group", name="To", exact=True).get_by_label(name).check()
    form.get_by_role("group", name="Half to").get_by_label("Bo").check()
    fill(form, points="4d6", name="Fire trap")
    expect(page.locator("#odds")).to_contain_text("Bo: 2 to 12 points")
    form.locator("#apply").click()
    expect(page.locator("#side-foes")).to_contain_text("Dead: Cultist")
    expect(page.locator("#side-party")).to_contain_text("18/30")
    page.locator("#next-round").click()
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    own_entry(phone, "Death save", "Save", roll=4)
    expect(card(phone, "Ada").get_by_role("img", name="Failures: 1 of 3")).to_be_visible()
    page.locator("#side-party").get_by_role("button", name="Death save").click()
    expect(card(phone, "Ada").get_by_role("img", name="Successes: 1 of 3")).to_be_visible()
    for each in (page, phone):
        assert_accessible(each)
    own_entry(phone, "Heal", "Heal", points=7, name="Potion of healing")
    expect(page.locator("#side-party")).to_contain_text("7/20")
    page.get_by_role("link", name="End the fight").click()
    page.get_by_role("button", name="End the fight").click()
    page.get_by_role("link", name="Back to the board").click()
    expect(page.locator("#journal")).to_contain_text("by pia")

    page.locator("#short-rest").click()
    expect(opened(page, "Ada")).to_contain_text("Hit points 19")
    expect(card(phone, "Ada")).to_contain_text("Hit dice 0")

    enter(page, "Harm", "Poison", ["Bo"], entry="Crawler Mucus", roll=3, diagnosed="Yes")
    expect(opened(page, "Bo")).to_contain_text("Crawler Mucus")
    page.locator("#step-round").click()
    expect(page.locator("#journal")).to_contain_text("Crawler Mucus ends")

    enter(page, "Party", "Circumstances", food=10)
    skip(page, "12h")
    enter(page, "Harm", "Cold, heat", ["Ada", "Bo"], type="Extreme cold")
    skip(page, "2h")
    enter(page, "Care", "Water, air, shelter", ["Ada", "Bo", "Shelter"])
    expect(card(phone, "Ada")).to_contain_text("Exhaustion 2")

    page.locator("#long-rest").click()
    expect(opened(page, "Ada")).to_contain_text("Hit points 20")
    expect(card(page, "Ada")).to_contain_text("Exhaustion 1")
    expect(card(page, "Ada")).to_contain_text("Hit dice 2")
    page.locator("#step-hour").click()  # past the day's end
    expect(card(phone, "Ada")).to_contain_text("needs a full day’s food")
    expect(opened(page, "Bo")).to_contain_text("Exhaustion 1")
