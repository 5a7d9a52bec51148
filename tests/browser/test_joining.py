import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign, User
from campaigns.services.members.first_account import first_account_path
from tests.browser.playing import create_account


@pytest.mark.smoke
def test_from_the_printed_link_to_a_player_at_the_table(open_page):
    gm = open_page(None, first_account_path(), permissions=["clipboard-read", "clipboard-write"])
    create_account(gm, "gwen")
    gm.get_by_role("link", name="Start a campaign").click()
    gm.get_by_label("Name").fill("The Long Pass")
    gm.get_by_role("button", name="Start the campaign").dblclick()
    gm.get_by_role("link", name="Settings", exact=True).click()
    gm.get_by_role("link", name="People").click()
    gm.get_by_role("button", name="Make an invitation link").click()
    gm.get_by_role("button", name="Copy").click()
    expect(gm.get_by_role("button", name="Copied")).to_be_visible()

    link = gm.evaluate("navigator.clipboard.readText()")
    player = open_page(None, link, "phone", timezone_id="Pacific/Auckland")
    create_account(player, "pia")
    expect(player.get_by_role("button", name="The Long Pass")).to_be_visible()
    assert User.objects.get(username="pia").time_zone == "Pacific/Auckland"
    assert Campaign.objects.count() == 1
