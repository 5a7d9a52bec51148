from django.urls import reverse
from playwright.sync_api import expect

from campaigns.services.members.tokens import use_token


def test_a_sample_is_exported_and_imported_again(open_page, outsider, tmp_path):
    page = open_page(outsider)
    page.get_by_role("button", name="Cairn Hill sample").click()
    page.get_by_role("link", name="Settings", exact=True).first.click()
    page.get_by_role("link", name="Export").click()
    with page.expect_download() as started:
        page.get_by_role("link", name="Download the campaign").click()
    started.value.save_as(tmp_path / "campaign.json")

    page.get_by_role("link", name="Woundclock").click()
    page.get_by_role("link", name="Import a campaign").click()
    page.get_by_label("The campaign’s file").set_input_files(tmp_path / "campaign.json")
    page.get_by_role("button", name="Import").click()

    expect(page.get_by_text("It is imported")).to_be_visible()
    expect(page.get_by_text("Boathook in the thigh").first).to_be_visible()
    assert outsider.memberships.count() == 2


def test_a_token_is_made_and_revoked_on_a_phone(open_page, assert_accessible, gm):
    page = open_page(gm, reverse("tokens"), "phone")
    page.get_by_label("What it is for").fill("Discord bot")
    page.keyboard.press("Enter")
    secret = page.get_by_label("Your new token").input_value()
    assert_accessible(page)
    assert use_token(secret).user == gm.user

    page.get_by_role("button", name="Revoke Discord bot").click()
    expect(page.get_by_text("The token is revoked.")).to_be_visible()
    assert use_token(secret) is None
