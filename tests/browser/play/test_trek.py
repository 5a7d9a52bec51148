"""A winter trek is planned in one sitting, and a real `serve` runs it while the GM is away."""

import re

from playwright.sync_api import expect

from rules.quantities.durations import DAY, HOUR
from tests.browser.playing import fill, open_form, set_up_table
from tests.support.processes import wait_until

# The campaign begins at 08:00 on Day 1.
BLIZZARD, WELL, CARAVAN, TOWN = 3 * DAY - 4 * HOUR, 5 * DAY + 4 * HOUR, 8 * DAY - HOUR, 11 * DAY
FIRST_TOLD = "SELECT min(at) FROM campaigns_journalentry WHERE entry = 0 GROUP BY action"
FIRST_TOLD += " HAVING action IN (SELECT key FROM campaigns_action) ORDER BY 1"
EVERYONE = "Everyone then in the party"


def plan(page, group, title, when, **fields):
    form = open_form(page, group, title)
    form.locator(".applying summary").click()
    form.get_by_label("When", exact=True).fill(when)
    form.get_by_label("When", exact=True).blur()
    fill(form, [EVERYONE], **fields)
    form.get_by_role("button", name="Plan it").click()
    expect(page.locator("#agenda")).to_contain_text(fields["name"])


def plan_note(page, when, name, note, readers, tick):
    page.get_by_role("link", name="Plan something").click()
    fill(page.locator("main form"), [tick], when=when, name=name, note=note, readers=readers)
    page.get_by_role("button", name="Plan it").click()
    expect(page.locator("#agenda")).to_contain_text(name)


def let_pass(install, hours):
    """Move every stored real moment back, which to the site is as if the hours had passed."""
    for table, column in [("party", "anchor_real"), ("campaign", "due_at")]:
        earlier = f"strftime('%Y-%m-%d %H:%M:%f', {column}, '-{hours} hours')"
        install.sql(f"UPDATE campaigns_{table} SET {column} = {earlier}")


def first_told(install):
    return [at for (at,) in install.sql(FIRST_TOLD)]


def test_a_planned_trek_runs_by_itself_across_a_restart(install, new_browser, assert_accessible):
    site = install.serve()
    gm, player = set_up_table(site, new_browser)
    expect(player.locator("#clock")).to_contain_text("Day 1")
    board = player.url

    gm.goto(board)
    plan(gm, "Party", "Weather, places", "Day 4 04:00", name="Blizzard", lasts="14 h")
    plan(gm, "Harm", "Other", "Day 6 12:00", name="Spoiled well", pain=1, healing="1 day")
    town = {"name": "Plague town", "hazard": "Bubonic plague", "chance": 10}
    plan(gm, "Party", "Weather, places", "Day 12 08:00", **town)
    known, stops = "The players know that it is coming", "Stop the clock then, and alert the GMs"
    plan_note(gm, "Day 9 07:00", "The caravan leaves", "Bells fade.", "The whole party", known)
    plan_note(gm, "Day 12 08:00", "At the gate", "Ask who goes in.", "The GMs only", stops)
    gm.goto(f"{board}settings/clock/?mode=real-time")
    gm.locator("[name=real-time-rate]").fill("1 day")
    gm.get_by_role("button", name="Save and run").click()
    expect(gm.locator("#agenda")).to_contain_text("your time")
    assert_accessible(gm)
    gm.goto("about:blank")

    def player_sees():
        player.goto(board)
        words = ("blizzard", "spoiled well", "caravan", "bells", "plague town", "gate", "goes in")
        seen = [word for word in words if word in player.content().lower()]
        player.goto("about:blank")
        return seen

    assert player_sees() == ["caravan"]
    let_pass(install, 4)
    wait_until(lambda: first_told(install))  # by the worker, with no page open
    assert player_sees() == ["blizzard", "caravan"]

    site.stop()
    let_pass(install, 20)
    site.start()
    wait_until(lambda: install.sql("SELECT running FROM campaigns_party") == [(False,)])
    assert first_told(install) == [BLIZZARD, WELL, CARAVAN, TOWN, TOWN]
    assert player_sees()[1:] == ["spoiled well", "caravan", "bells", "plague town"]

    gm.goto(board)
    expect(gm.locator("#clock")).to_contain_text("Day 12, 08:00")
    expect(gm.locator("#clock")).to_have_attribute("data-status", "paused")
    expect(gm.locator("#agenda")).to_contain_text("Ask who goes in.")
    gm.get_by_role("link", name=re.compile("Alerts")).first.click()
    expect(gm.locator("main")).to_contain_text("The clock stops, as planned. Ask who goes in.")
    assert "1 replayed" in install.run("verify").stdout
