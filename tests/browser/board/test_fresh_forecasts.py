import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.sheets.prognosis import forecaster
from rules.forecast.runs import Effort
from tests.browser.playing import card
from tests.support.forecasts import Worker
from tests.support.table import act

POLL = "htmx.trigger('#poller', 'poll')"


@pytest.fixture
def page(open_page, gm, ada):
    act(gm, "wound", who=ada, kind="closed", pain=1)
    page = open_page(gm, reverse("board", args=[gm.campaign_id]))
    expect(card(page, "Ada").locator(".prognosis")).to_contain_text("fit again")
    return page


def test_a_prognosis_is_marked_out_of_date_until_the_fresh_one_comes(page, gm, ada):
    held, forecast = [], card(page, "Ada").locator(".forecast")
    page.route("**/dangers/*", lambda route: held.append(route))
    for name in ("Gash", "Slash"):
        act(gm, "wound", who=ada, kind="open", pain=2, name=name)
        page.evaluate(POLL)
        expect(card(page, "Ada")).to_contain_text(name)
        expect(forecast).to_have_attribute("aria-busy", "true")
    with page.expect_request("**/dangers/*"):
        held[0].continue_()  # asked for before the second wound
    expect(forecast).to_have_attribute("aria-busy", "true")
    page.unroute("**/dangers/*")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    expect(forecast).to_contain_text("dead in")


def test_a_folded_card_is_brought_up_to_date_when_it_opens(page, gm, ada):
    summary, forecast = card(page, "Ada").locator("summary").first, page.locator(".forecast")
    summary.click()
    act(gm, "wound", who=ada, kind="open", pain=2)
    page.evaluate(POLL)
    expect(page.locator("#dangers")).to_contain_text("turns critical")
    expect(forecast).to_have_attribute("aria-busy", "true")
    summary.click()
    expect(forecast).to_contain_text("dead in")
    expect(forecast).not_to_have_attribute("aria-busy", "true")


def test_a_quick_forecast_is_replaced_by_a_deeper_one(page, gm, monkeypatch, assert_accessible):
    worker = Worker(monkeypatch)
    for name in ("_PARTY", "_COURSE"):
        monkeypatch.setattr(forecaster, name, forecaster.Depths(Effort(200), work_per_run=40))
    cold = {"length": "12h", "exertion": "sleep", "exposure": "hypothermia", "strength": 3}
    act(gm, "routine", blocks=[cold, {"length": "12h", "exertion": "rest"}])
    page.evaluate(POLL)
    banner = page.locator("#dangers")
    banner.get_by_role("button", name="Look further").click()
    expect(banner).to_contain_text("Looking further…")
    assert_accessible(page)
    worker.work()
    expect(page.locator("[data-deepen]")).to_have_count(0)
