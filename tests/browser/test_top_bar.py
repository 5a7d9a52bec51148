import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Campaign


@pytest.mark.parametrize("name", ["Fen", "The Long Pass over the Mountains of the Moon"])
def test_a_phone_has_one_line_that_opens_to_every_link(open_page, gm, name):
    Campaign.objects.update(name=name)
    page = open_page(gm, reverse("journal", args=[gm.campaign_id]), "phone")
    bar = page.get_by_role("navigation", name="Campaign")
    for width in (320, 360, 390):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.get_by_role("banner").bounding_box()["height"] < 50
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.get_by_role("button", name=name).click()
        expect(bar.get_by_role("link")).to_have_count(6)
        for link in bar.get_by_role("link").all()[1:]:
            box = link.bounding_box()
            assert box["x"] + box["width"] <= width
            assert link.evaluate("link => link.scrollWidth <= link.clientWidth")
        page.keyboard.press("Escape")
        expect(bar).to_be_hidden()
