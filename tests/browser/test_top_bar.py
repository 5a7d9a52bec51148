import pytest
from django.urls import reverse

from campaigns.models import Campaign


@pytest.mark.parametrize("name", ["Fen", "The Long Pass over the Mountains of the Moon"])
def test_a_phone_shows_the_whole_of_every_link(open_page, gm, name):
    Campaign.objects.update(name=name)
    page = open_page(gm, reverse("journal", args=[gm.campaign_id]), "phone")
    bar = page.get_by_role("navigation", name="Campaign")
    for width in (320, 360, 390):
        page.set_viewport_size({"width": width, "height": 700})
        frame = bar.bounding_box()
        for link in bar.get_by_role("link").all()[1:]:
            box = link.bounding_box()
            assert box["x"] + box["width"] <= frame["x"] + frame["width"] + 0.5 <= width
            assert link.evaluate("link => link.scrollWidth <= link.clientWidth")
