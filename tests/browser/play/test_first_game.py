"""A whole first game against a real `serve`, with its own Celery worker and beat."""

from playwright.sync_api import expect

from tests.browser.playing import card, enter, set_up_table, skip
from tests.support.processes import wait_until

PAIN_OF_THE_CUT = "SELECT pain FROM campaigns_wound WHERE what = 'wound'"


def test_from_the_printed_link_to_a_healed_cut(install, new_browser):
    site = install.serve()
    gm, player = set_up_table(site, new_browser)
    expect(card(player, "Ada")).to_contain_text("fit")
    board = player.url
    player.goto("about:blank")

    gm.goto(board)
    gm.get_by_role("link", name="Add NPCs").click()
    gm.get_by_label("Name", exact=True).fill("Bo")
    gm.get_by_label("Healing ability").fill("14")
    gm.get_by_role("button", name="Add").click()
    gm.wait_for_url(board)
    gm.evaluate("window.neverReloaded = true")
    cut = enter(gm, "Harm", "Wound", ["Ada"], name="Sword cut", strength=3, roll=4)
    expect(cut).to_contain_text("strength 3 − dexterity 3, d8 entered as 4 (0) → 0")
    enter(gm, "Harm", "Disease", ["Ada"], entry="Common cold")
    expect(card(gm, "Ada")).to_contain_text("Common cold")
    assert gm.evaluate("window.neverReloaded")

    gm.get_by_role("link", name="Run…").click()
    gm.get_by_label("Game time per real hour").fill("30 days")
    gm.get_by_role("button", name="Save and run").click()
    expect(gm.locator("#clock")).to_contain_text("running")
    signed_in = gm.context.storage_state()
    gm.context.close()

    # No page is open, so only beat can have moved the clock.
    wait_until(lambda: install.sql(PAIN_OF_THE_CUT)[0] != (0,))
    player.goto(board)
    expect(card(player, "Ada")).to_contain_text("bleeding")
    hold = player.locator("#hold")
    expect(hold).to_contain_text("Ada’s sword cut is about to turn critical.", timeout=60_000)
    expect(player.get_by_role("heading", level=1)).to_have_text("Day 1, 11:59")
    assert "Common cold" not in player.content()

    gm = new_browser(board, storage_state=signed_in)
    enter(gm, "Care", "Treat", target="Ada: Sword cut", healer="Bo")
    skip(gm, "3 weeks")
    expect(player.get_by_role("heading", level=1)).to_have_text("Day 22, 11:59")
    expect(card(player, "Ada")).not_to_contain_text("Sword cut")
    player.get_by_role("button", name="The Long Pass").click()
    player.get_by_role("link", name="Journal", exact=True).click()
    expect(player.get_by_text("Sword cut is gone.")).to_be_visible()
    assert "matches" in install.run("verify").stdout
