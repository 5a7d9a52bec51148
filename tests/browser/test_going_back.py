"""Back, after signing out, in a browser that keeps pages in memory as real ones do."""

import shutil

import pytest
from django.urls import reverse

from tests.support.table import add

NOTE_RESTORING = "addEventListener('pageshow', (e) => e.persisted && (sessionStorage.restored = 1))"


@pytest.fixture(scope="module")
def browser(browser):
    """Playwright turns the back/forward cache off unless told not to."""
    caching = browser.browser_type.launch(
        executable_path=shutil.which("chromium"),
        args=["--disable-gpu", "--disable-quic"],
        ignore_default_args=["--disable-back-forward-cache"],
    )
    yield caching
    caching.close()


def sign_out_and_go_back(page):
    page.evaluate(NOTE_RESTORING)
    page.evaluate("location.href = '/sign-out/'")
    page.wait_for_url("**/sign-out/")
    page.get_by_role("main").get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/sign-in/")
    # Playwright's own `go_back` waits for a load, which a restored page does not have.
    page.evaluate("history.go(-2)")
    page.wait_for_url(lambda url: "/sign-in/?next=" in url)


def test_the_board_does_not_come_back(open_page, gm):
    add(gm, "The hidden assassin")
    page = open_page(gm, reverse("board", args=[gm.campaign_id]))
    assert "The hidden assassin" in page.content()
    sign_out_and_go_back(page)
    assert "The hidden assassin" not in page.content()


def test_a_page_that_is_restored_all_the_same_is_fetched_afresh(open_page, gm):
    path = reverse("alerts")
    page = open_page(gm, "/sign-out/")

    def as_if_ignoring_no_store(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | {"cache-control": "no-cache"})

    page.route(f"**{path}", as_if_ignoring_no_store, times=1)
    page.goto(path)
    sign_out_and_go_back(page)
    assert page.evaluate("sessionStorage.restored")
