"""The trek through a real browser: an action that four people watch, and a first visit."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import Figures
from benchmarks.trek import Trek

ACTIONS = 5
WATCH_MS = 6000  # after each action
SPARE_WATCHES = 3  # before the first and after the last, for work that is done late
LAPTOP, PHONE = 1280, 390
SLOW_4G = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 90_000,
}
_WATCH_VITALS = """
window.vitals = {lcp: 0, cls: 0};
const watch = (type, note) =>
  new PerformanceObserver(list => list.getEntries().forEach(note)).observe({type, buffered: true});
watch("largest-contentful-paint", entry => vitals.lcp = entry.startTime);
watch("layout-shift", entry => vitals.cls += entry.value);
"""
_SIZES_LOADED = """
["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
  .filter(entry => entry.responseStatus != 204).map(entry => entry.transferSize)
"""


def watched_action(trek: Trek) -> Figures:
    """All that the server does for an action, less what it does anyway for four idle pages."""
    site, statuses = trek.site, []
    with _browser() as browser:
        pages = [_sign_in(browser, trek, trek.gm, LAPTOP)]
        pages += [_sign_in(browser, trek, player, PHONE) for player in trek.players]
        for page in pages:
            page.goto(site.url + trek.board)
            page.on("response", lambda response: statuses.append(response.status))
        wait = pages[0].wait_for_timeout
        wait(SPARE_WATCHES * WATCH_MS)
        start = site.cpu_ms()
        wait(WATCH_MS)
        idle, start = site.cpu_ms() - start, site.cpu_ms()
        statuses.clear()
        for number in range(ACTIONS):
            trek.knock(last := f"Knock {number}")
            wait(WATCH_MS)
        wait(SPARE_WATCHES * WATCH_MS)
        spent = site.cpu_ms() - start - idle * (ACTIONS + SPARE_WATCHES)
        if not all(last in page.inner_text("body") for page in pages):
            raise AssertionError("a page did not show the last action")
    answers = sum(status != 204 for status in statuses)
    return {"action_cpu_ms": spent / ACTIONS, "action_requests": answers / ACTIONS}


def first_visit(trek: Trek) -> Figures:
    """A player's board on a phone, with an empty cache and slow 4G."""
    with _browser() as browser:
        page = _sign_in(browser, trek, trek.players[0], PHONE)
        page.add_init_script(_WATCH_VITALS)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.clearBrowserCache")
        devtools.send("Network.emulateNetworkConditions", SLOW_4G)
        page.goto(trek.site.url + trek.board)
        page.wait_for_timeout(WATCH_MS)
        sizes, vitals = page.evaluate(_SIZES_LOADED), page.evaluate("vitals")
    return {
        "phone_kb": sum(sizes) / 1000,
        "phone_requests": len(sizes),
        "phone_lcp_ms": vitals["lcp"],
        "phone_cls": vitals["cls"],
    }


@contextmanager
def _browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def _sign_in(browser: Browser, trek: Trek, account: dict[str, str], width: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.goto(trek.site.url)
    page.fill("[name=login]", account["username"])
    page.fill("[name=password]", account["password"])
    with page.expect_navigation():
        page.keyboard.press("Enter")
    return page
