import re

from playwright.sync_api import expect

from tests.browser.conftest import new_context
from tests.hosting.visiting import sample_campaign
from tests.support.install import PROJECT_DIR
from tests.support.processes import free_port
from tests.support.servers import Nginx


def test_the_manuals_proxy_serves_https_even_with_no_referrer(
    browser, install, tmp_path, console_errors
):
    port = free_port()
    url = install.env["WOUNDCLOCK_URL"] = f"https://127.0.0.1:{port}"
    campaign, gm = sample_campaign(install)
    site = install.serve()
    manual = (PROJECT_DIR / "docs/hosting.md").read_text()
    location = re.search("```nginx(.+?)```", manual, re.DOTALL)[1]
    location = location.replace("http://127.0.0.1:8000", site.url)
    with (
        Nginx(tmp_path, port, f"add_header Referrer-Policy no-referrer; {location}"),
        new_context(browser, "laptop", console_errors, ignore_https_errors=True) as context,
    ):
        page = context.new_page()
        page.goto(f"{url}/c/{campaign}/")
        page.fill("[name=login]", gm["login"])
        page.fill("[name=password]", gm["password"])
        page.keyboard.press("Enter")
        expect(page).to_have_url(f"{url}/c/{campaign}/")
        with page.expect_response(lambda answer: answer.request.method == "POST") as pressed:
            page.click("#run-or-pause")
        assert pressed.value.ok
        assert {cookie["secure"] for cookie in context.cookies()} == {True}
    assert "WARNING" not in site.output
