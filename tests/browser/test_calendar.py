import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.support.calendar_files import simple


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_a_gm_shapes_a_calendar_while_watching_its_preview(
    open_page, gm, assert_accessible, screen
):
    page = open_page(gm, reverse("calendar", args=[gm.campaign_id]), screen)
    preview = page.get_by_role("region", name="Preview")
    expect(preview.get_by_role("heading")).to_have_text("Day 1, 08:00")
    expect(page.get_by_label("Months and festivals")).to_be_hidden()

    page.get_by_label("Your own").check()
    page.get_by_role("link", name="River Reckoning").click()
    page.get_by_label("Day", exact=True).fill("61")
    expect(preview).to_contain_text("Melt 318 has no day 61")
    page.get_by_label("Day", exact=True).fill("9")
    page.get_by_label("Month or festival").fill("reed")
    expect(preview.get_by_role("heading")).to_contain_text("Oar 9 Reed 318")
    expect(preview.locator("td:first-child[aria-current]")).to_have_text("9")
    expect(preview).to_contain_text("not saved yet")
    assert_accessible(page)

    later = preview.get_by_role("button", name="Later")
    later.press("Enter")
    expect(preview.locator("caption")).to_contain_text("Crossing 318")
    expect(later).to_be_focused()

    page.get_by_role("button", name="Save the calendar").click()
    expect(page.get_by_text("The calendar is saved.")).to_be_visible()
    expect(preview.get_by_role("heading")).to_contain_text("Oar 9 Reed 318")
    expect(preview).not_to_contain_text("not saved yet")


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_a_gm_imports_a_calendar_checks_it_and_saves_it(open_page, gm, assert_accessible, screen):
    def choose(content):
        data = json.dumps(content).encode()
        file = {"name": "calendar.json", "mimeType": "application/json", "buffer": data}
        page.get_by_label("The calendar’s file").set_input_files(file)
        page.get_by_role("button", name="Read the file").click()

    page = open_page(gm, reverse("calendar", args=[gm.campaign_id]), screen)
    page.get_by_text("Import from Simple Calendar").click()
    choose(simple(time={"hoursInDay": 25}))
    expect(page.get_by_text("25-hour day")).to_be_visible()
    assert_accessible(page)

    choose(simple(moons=[{"name": "Lamp"}]))
    preview = page.get_by_role("region", name="Preview")
    expect(page.get_by_text("Left out: moons")).to_be_visible()
    expect(preview).to_contain_text("not saved yet")
    page.get_by_role("button", name="Save the calendar").click()
    expect(page.get_by_text("The calendar is saved.")).to_be_visible()
    expect(preview.get_by_role("heading")).to_have_text("1 Sow 4 (3rd), 08:00")
