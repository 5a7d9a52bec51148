from django.urls import reverse
from playwright.sync_api import expect

from tests.secrecy.plots import add_lurker


def test_a_gm_stays_in_a_players_view_until_they_leave_it(
    open_page, assert_accessible, gm, player, ada
):
    add_lurker(gm)
    page = open_page(gm, reverse("board", args=[gm.campaign_id]) + f"?as={player.pk}")
    for name in ("Rules", "Journal", "Characters"):
        page.get_by_role("navigation", name="Campaign").get_by_role("link", name=name).click()
        expect(page.get_by_text("You are seeing what pia sees.")).to_be_visible()
    expect(page.get_by_text("Lurker")).to_have_count(0)
    assert_accessible(page)

    page.get_by_role("link", name="Back to the GM’s board").click()
    expect(page.get_by_role("link", name="Lurker")).to_be_visible()
