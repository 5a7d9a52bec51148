import shutil

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect, sync_playwright

from tests.conftest import client_for

SCREENS = {
    "laptop": {"viewport": {"width": 1280, "height": 860}},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
}
PATIENCE_MS = 15_000
# Chromium logs every 4xx answer, but this one is only a form sent back with its errors.
INVALID_FORM = "status of 422"
# The themes differ in nothing but colour.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


@pytest.fixture(scope="package")
def browser(django_db_setup):
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def console_errors():
    """Any left at the end fail the test. A test that provokes some clears the list."""
    errors = []
    yield errors
    assert [error for error in errors if INVALID_FORM not in error] == []


def new_context(browser, screen, errors, **options):
    """A browser of its own, which adds to `errors` what goes wrong on its pages."""
    context = browser.new_context(**SCREENS[screen], **options)
    context.set_default_timeout(PATIENCE_MS)
    context.on("console", lambda said: said.type == "error" and errors.append(said.text))
    context.on("weberror", lambda failure: errors.append(str(failure.error)))
    return context


@pytest.fixture
def new_browser(browser, console_errors):
    """`new_browser(url)` gives a page in a browser of its own, for a site that a test started."""
    contexts = []

    def open_at(url, screen="laptop", **options):
        contexts.append(new_context(browser, screen, console_errors, **options))
        page = contexts[-1].new_page()
        page.goto(url)
        return page

    yield open_at
    for context in contexts:
        context.close()


def sign_in(context, who, url):
    cookies = client_for(who).cookies.items()
    context.add_cookies([{"name": name, "value": each.value, "url": url} for name, each in cookies])


@pytest.fixture
def site_url(live_server, transactional_db, settings):
    settings.SITE_URL = live_server.url
    return live_server.url


@pytest.fixture
def open_page(browser, site_url, console_errors):
    """`open_page(gm, path)` gives a page in a browser of its own; None is not signed in."""
    contexts = []

    def open_page(who, path="/", screen="laptop", **options):
        context = new_context(browser, screen, console_errors, base_url=site_url, **options)
        contexts.append(context)
        sign_in(context, who, site_url)
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()


def violations(page, **options):
    """What axe finds. Its full results, which list every pass, are slow to fetch."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    # To preload, axe would copy imported stylesheets inline, which the CSP forbids.
    options |= {"preload": False, "resultTypes": ["violations"]}
    run = "async options => ({violations: (await axe.run(options)).violations})"
    return AxeResults(page.evaluate(run, options))


@pytest.fixture
def assert_accessible():
    """`assert_accessible(page)`: axe finds nothing in either theme, and nothing overflows."""

    def check(page):
        for theme, options in [("dark", {"runOnly": COLOUR_RULES}), ("light", {})]:
            page.emulate_media(color_scheme=theme)
            found = violations(page, **options)
            assert not found.violations_count, f"{page.url}, {theme}\n{found.generate_report()}"
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= page.viewport_size["width"], f"{page.url} scrolls sideways"

    return check
