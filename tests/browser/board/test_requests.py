"""A failed htmx request is never silent."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.conftest import PASSWORD


@pytest.fixture
def page(open_page, gm, console_errors):
    yield open_page(gm)
    provoked = ("Failed to load resource", "htmx:", "Response Status Error Code")
    console_errors[:] = [error for error in console_errors if not error.startswith(provoked)]


def send(page, verb="GET"):
    """Ask for the home page again, from a form that holds the page's own CSRF token."""
    options = {"source": "form", "target": "h1", "select": "h1", "swap": "outerHTML"}
    page.evaluate("([verb, how]) => htmx.ajax(verb, '/', how).catch(() => {})", [verb, options])


def trouble(page):
    return page.locator("#request-trouble .notice")


def test_a_lost_connection_is_said_until_it_returns(page):
    page.context.set_offline(True)
    send(page)
    expect(trouble(page)).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    send(page)
    expect(trouble(page)).to_be_hidden()


@pytest.mark.parametrize(("status", "said"), [(500, "went wrong"), (503, "may not have gone")])
def test_a_failed_change_is_still_said_after_a_poll_succeeds(page, status, said):
    page.route("**/", lambda route: route.fulfill(status=status), times=1)
    send(page, "POST")
    send(page)
    expect(trouble(page)).to_contain_text(said)
    send(page, "POST")
    expect(trouble(page)).to_be_hidden()


def test_an_expired_sign_in_is_said_and_the_page_recovers_without_a_reload(page):
    Session.objects.all().delete()
    send(page, "POST")
    expect(page.locator("h1")).to_have_text("My campaigns")
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Sign in again").click()
    popup.value.get_by_label("Name or email").fill("gwen")
    popup.value.get_by_label("Password").fill(PASSWORD)
    popup.value.keyboard.press("Enter")
    expect(popup.value.locator("h1")).to_have_text("My campaigns")
    send(page, "POST")
    expect(trouble(page)).to_be_hidden()


def test_a_form_sent_back_with_errors_is_shown(page):
    page.route("**/", lambda route: route.fulfill(status=422, body="<h1>Try again</h1>"))
    send(page, "POST")
    expect(page.locator("h1")).to_have_text("Try again")
    expect(trouble(page)).to_be_hidden()
