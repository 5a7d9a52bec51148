"""A long correction shows its progress, and then its answer where a short one's would be."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.jobs.conftest import cut, worker  # noqa: F401
from tests.support.processes import wait_until
from tests.support.table import pains, skip

pytestmark = pytest.mark.usefixtures("site_url")


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_a_long_undo_moves_on_by_itself(screen, gm, ada, cut, worker, open_page):  # noqa: F811
    page = open_page(gm, reverse("undo", args=[gm.campaign_id, cut]), screen)
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    worker.work()
    page.get_by_role("button", name="Undo it").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    worker.work()
    expect(page.get_by_text("It is undone.")).to_be_visible()
    assert pains(gm, ada) == []


def test_a_long_late_entry_is_previewed_and_made_in_the_panel(gm, ada, cut, worker, open_page):  # noqa: F811
    skip(gm, "1h")
    page = open_page(gm, reverse("board", args=[gm.campaign_id]), "phone")
    url = reverse("action", args=[gm.campaign_id, "drink"])
    page.evaluate("url => htmx.ajax('GET', url, '#panel')", f"{url}?who={ada}&when=30m+ago")

    def after_its_job(locator):
        expect(page.locator("#job-progress")).to_be_visible()
        # The form's odds are a job of their own here.
        wait_until(
            lambda: (
                worker.work()
                or (page.locator("#job-progress").is_hidden() and locator.is_visible())
            )
        )
        return locator

    after_its_job(page.locator("#action button.primary").first).click()
    after_its_job(page.get_by_role("button", name="Enter it late")).click()
    after_its_job(page.locator("#action"))
    assert gm.campaign.actions.filter(late=True).count() == 1
