"""Four rounds of five characters against eight goblins and an ogre."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.fights.foes import add_foes
from campaigns.services.history.verifying import verify
from rules.rulesets import RULESETS
from tests.conftest import make_user
from tests.fights.helpers import LIGHT_BLOW, arm, attack, strike
from tests.requests.helpers import ask
from tests.support.table import add, body, journal

PARTY = {"Brenna": "Longsword", "Tobin": "Short bow", "Ilse": "Mace", "Kael": "Axe", "Dorn": "Maul"}
FOES = {**{f"Goblin {n}": "Spear" for n in range(1, 9)}, "Ogre": "Club"}
COUNT_INPUT = """() => {
  window.input = {click: 0, keydown: 0};
  for (const type in input) addEventListener(type, () => input[type]++, true);
}"""


def set_the_scene(gm):
    blow = LIGHT_BLOW[gm.campaign.ruleset]
    keys = {name: add(gm, name) for name in PARTY}
    for name, weapon in PARTY.items():
        arm(gm, keys[name], weapon, **blow)
    add_foes(gm, "Goblin", {}, [attack(gm, "Spear", **blow)], count=8)
    add_foes(gm, "Ogre", {}, [attack(gm, "Club", **blow)], begin=True)
    return keys


def attack_of(page, name):
    return page.get_by_role("button", name=f"{name}: {(PARTY | FOES)[name]}")


def target(page, name):
    return page.get_by_role("button", name=f"Hit {name}", exact=True)


def expect_blow(page, by, on):
    expect(page.locator(".blows")).to_contain_text(f"{by} hits {on} with {(PARTY | FOES)[by]}: ")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_twenty_five_blows_take_two_clicks_each_on_one_screen(db, open_page, ruleset):
    gm = found_campaign(make_user("gwen"), Campaign(name="The Long Pass", ruleset=ruleset))
    set_the_scene(gm)
    party, foes = list(PARTY), list(FOES)
    blows = [
        (foes[n % 9], party[n % 5]) if n % 3 == 2 else (party[n % 5], foes[n % 9])
        for n in range(25)
    ]
    page = open_page(gm, f"/c/{gm.campaign_id}/")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.evaluate(COUNT_INPUT)
    for number, first in enumerate(range(0, 25, 7), 1):
        if first:
            page.get_by_role("button", name="Next round").click()
        expect(page.get_by_role("heading", name=f"Round {number}")).to_be_visible()
        for by, on in blows[first : first + 7]:
            attack_of(page, by).click()
            target(page, on).click()
            expect_blow(page, by, on)
    assert page.evaluate("input") == {"click": 53, "keydown": 0}
    assert gm.campaign.actions.filter(do="wound").count() == 25
    assert verify(gm.campaign_id) == []

    attack_of(page, "Brenna").click()
    expect(page.locator(".fighter-odds", has_text="%")).to_have_count(14)
    assert page.evaluate("scrollY") == 0
    for part in [*page.locator(".fighter").all(), page.locator("h1"), page.locator("#round-text")]:
        expect(part).to_be_in_viewport(ratio=1)


def test_a_fight_is_played_and_ended_by_keyboard(gm, open_page, assert_accessible):
    set_the_scene(gm)
    page = open_page(gm, f"/c/{gm.campaign_id}/")

    def tab_to(control):
        for _ in range(120):
            if control.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {control}")

    tab_to(attack_of(page, "Brenna"))
    expect(target(page, "Goblin 1")).to_be_focused()
    assert_accessible(page)
    for key in ("Escape", "ArrowDown", "Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect_blow(page, "Tobin", "Goblin 2")
    expect(attack_of(page, "Tobin")).to_be_focused()
    tab_to(attack_of(page, "Ogre"))
    page.keyboard.press("Enter")
    expect_blow(page, "Ogre", "Brenna")
    tab_to(page.get_by_role("link", name="End the fight"))
    page.wait_for_url("**/end/")
    tab_to(page.get_by_role("button", name="End the fight"))
    expect(page.get_by_role("listitem").filter(has_text="Brenna")).to_contain_text("Club")
    assert_accessible(page)


def test_on_a_phone_a_blow_hits_several_with_a_typed_die_and_is_undone(
    gm, open_page, assert_accessible
):
    set_the_scene(gm)
    page = open_page(gm, f"/c/{gm.campaign_id}/", "phone")
    attack_of(page, "Ogre").tap()
    page.get_by_label("Several targets").tap()
    page.get_by_label("Die rolled").fill("8")
    target(page, "Kael").tap()
    target(page, "Dorn").tap()
    assert_accessible(page)
    page.get_by_role("button", name="Apply").tap()
    expect_blow(page, "Ogre", "Kael, Dorn")
    assert [step["roll"] for step in gm.campaign.actions.get(do="wound").steps] == [8, 8]
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator(".blows")).not_to_contain_text("Club")


def test_foes_are_added_on_their_page_and_a_killing_blow_is_asked_about(gm, ada, open_page):
    page = open_page(gm, f"/c/{gm.campaign_id}/")
    page.get_by_role("link", name="Add foes").click()
    page.get_by_label("Name").fill("Ogre")
    page.locator("#id_attack0-name").fill("Club")
    page.locator("#id_attack0-strength").fill("20")
    page.get_by_role("button", name="Add", exact=True).click()
    attack_of(page, "Ogre").click()
    target(page, "Ada").click()
    expect(page.locator(".question")).to_be_focused()
    assert body(gm, ada).alive
    page.get_by_role("button", name="Apply it anyway").click()
    expect(page.get_by_text("Dead: Ada")).to_be_visible()
    expect(page.locator(".question")).to_have_count(0)
    assert "Ada: Dies." in journal(gm)
    page.get_by_role("button", name="Other harm or care").click()
    expect(page.locator("#action")).to_be_visible()


def test_a_player_reports_blows_and_the_gm_approves_them_at_once(
    gm, player, ada, open_page, assert_accessible
):
    arm(gm, ada)
    add_foes(gm, "Goblin", {}, count=2, begin=True)
    phone = open_page(player, f"/c/{gm.campaign_id}/", "phone")
    for goblin in ("Goblin 1", "Goblin 2"):
        phone.get_by_role("button", name=f"Hit {goblin} with Sword").tap()
        expect(phone.locator("#requests")).to_contain_text(f"Ada hits {goblin} with Sword.")
    assert_accessible(phone)
    page = open_page(gm, f"/c/{gm.campaign_id}/")
    page.get_by_role("button", name="Approve all 2 blows").click()
    expect(page.locator(".blows")).to_contain_text("Ada hits Goblin 2 with Sword")
    expect(page.locator("#side-foes").get_by_text("1 bleeding")).to_have_count(2)


def test_a_request_that_arrives_moves_no_target(gm, player, ada, open_page):
    sword = arm(gm, ada)
    (goblin,) = add_foes(gm, "Goblin", {}, begin=True)
    page = open_page(gm, f"/c/{gm.campaign_id}/")
    before = page.locator("#sides").bounding_box()
    strike(player, ada, sword, goblin)
    expect(page.get_by_role("button", name="Approve")).to_be_in_viewport()
    assert page.locator("#sides").bounding_box() == before


def test_on_a_phone_a_whole_row_is_a_target_and_shows_its_odds(gm, player, ada, open_page):
    set_the_scene(gm)
    page = open_page(gm, f"/c/{gm.campaign_id}/", "phone")
    requests = page.get_by_role("link", name="Requests wait")
    expect(requests).to_be_hidden()
    attack_of(page, "Ogre").click()
    expect(attack_of(page, "Brenna")).to_be_hidden()
    row = page.locator(".fighter", has=target(page, "Brenna"))
    expect(row.locator(".odds-bar rect")).not_to_have_count(0)
    ask(player, "wound", who=ada, kind="open", strength=2)
    expect(requests).to_be_in_viewport()
    requests.click()
    expect(page.get_by_role("button", name="Approve")).to_be_in_viewport()
