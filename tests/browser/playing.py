"""What a GM does on the board, in the words that the page uses."""

import re

from playwright.sync_api import expect

from tests.conftest import PASSWORD
from tests.support.processes import wait_until


def create_account(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()


def board_of(member):
    return f"/c/{member.campaign_id}/"


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def open_form(page, group, title):
    for label in (group, title):
        tab = page.locator("#panel").get_by_role("button", name=label, exact=True).first
        if tab.get_attribute("aria-pressed") != "true":
            tab.click()
        expect(tab).to_have_attribute("aria-pressed", "true")
    return page.locator("#action")


def fill(form, ticks=(), **fields):
    """Fields go by name; a choice by the beginning of its text."""
    for label in ticks:
        form.get_by_label(label, exact=True).check()
    for name, value in fields.items():
        field = form.locator(f"[name={name}]")
        if field.evaluate("field => field.tagName") == "SELECT":
            option = field.locator("option", has_text=value).first
            field.select_option(option.get_attribute("value"))
        else:
            field.fill(str(value))


def enter(page, group, title, ticks=(), **fields):
    """Fill in a form and send it. Returns what it reports."""
    form = open_form(page, group, title)
    fill(form, ticks, **fields)
    key = form.locator("[name=key]")
    sent = key.input_value()
    form.locator("#apply").click()
    expect(page.locator(f"#action [name=key][value={sent!r}]")).to_have_count(0)
    return page.locator("#panel .results")


def skip(page, span):
    page.locator("#skip summary").click()
    page.get_by_label("Skip by, or to").fill(span)
    page.get_by_role("button", name="Skip ahead").click()
    expect(page.get_by_label("Skip by, or to")).to_be_hidden()


def set_up_table(site, new_browser):
    """From the printed link to a GM and a player with a character, Ada. Gives their pages."""
    wait_until(lambda: "first-account" in site.output)
    gm = new_browser(re.search(r"http\S+first-account\S+", site.output)[0])
    create_account(gm, "gwen")
    gm.get_by_role("link", name="Start a campaign").click()
    gm.get_by_label("Name").fill("The Long Pass")
    gm.get_by_role("button", name="Start the campaign").click()
    gm.get_by_role("link", name="Invite players").click()
    gm.get_by_role("button", name="Make an invitation link").click()
    player = new_browser(gm.locator("#link-1").input_value(), "phone")
    create_account(player, "pia")
    player.get_by_role("link", name="Make a character").click()
    player.get_by_label("Name", exact=True).fill("Ada")
    player.get_by_role("button", name="Add").click()
    return gm, player
