"""axe, in both themes, on every page in the URL table. A breach of the CSP is a console error."""

import pytest

from tests.browser.conftest import SCREENS, new_context, sign_in
from tests.urls.doors import readable_by


def pages_for(role):
    return [door for door in readable_by(role) if door.page]


# Each page once on a laptop, and again on a phone if a player or a visitor can reach it.
_PUBLIC = pages_for("anonymous")
VISITS = [
    *(("anonymous", "phone", door) for door in _PUBLIC),
    *(("player", "phone", door) for door in pages_for("player") if door not in _PUBLIC),
    *(("gm", "laptop", door) for door in pages_for("gm") if door not in _PUBLIC),
]


@pytest.fixture(scope="module")
def tabs(browser):
    """One tab for each screen walks all the pages: a new browser costs more than a visit."""
    errors = []
    pages = {screen: new_context(browser, screen, errors).new_page() for screen in SCREENS}
    yield pages, errors
    for page in pages.values():
        page.context.close()


@pytest.fixture
def tab(tabs, screen, site_url, console_errors):
    pages, errors = tabs
    yield pages[screen]
    pages[screen].goto("about:blank")  # it must stop polling before its campaign goes
    pages[screen].context.clear_cookies()
    console_errors += errors
    errors.clear()


@pytest.mark.parametrize(("role", "screen", "door"), VISITS, ids=str)
def test_axe_finds_nothing(tab, site_url, assert_accessible, cast, role, screen, door):
    sign_in(tab.context, getattr(cast, role), site_url)
    tab.goto(site_url + door.path(cast))
    assert_accessible(tab)


@pytest.mark.parametrize(
    ("markup", "found"),
    [
        ("<img src='data:,'>", "(?s)light.*image-alt"),
        ("<p style='color: light-dark(black, #222)'>Dim</p>", "(?s)dark.*color-contrast"),
        ("<p style='color: light-dark(#eee, white)'>Pale</p>", "(?s)light.*color-contrast"),
    ],
    ids=["no text", "too dim", "too pale"],
)
def test_a_planted_fault_is_found(open_page, assert_accessible, markup, found):
    page = open_page(None, "/sign-in/", bypass_csp=True)
    page.locator("main").evaluate("(main, markup) => main.innerHTML += markup", markup)
    with pytest.raises(AssertionError, match=found):
        assert_accessible(page)


def test_axe_finds_nothing_on_an_error_page(open_page, assert_accessible, console_errors):
    assert_accessible(open_page(None, "/no-such-page/"))
    console_errors.remove(
        "Failed to load resource: the server responded with a status of 404 (Not Found)"
    )


@pytest.mark.smoke
def test_axe_finds_nothing_on_a_form_with_errors(open_page, assert_accessible, gm):
    page = open_page(gm, "/new/")
    page.get_by_label("Name").fill(" ")
    page.get_by_role("button", name="Start the campaign").click()
    page.locator("[aria-invalid]").wait_for()
    assert_accessible(page)
