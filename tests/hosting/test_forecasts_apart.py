import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.urls import reverse

from campaigns.config.long_requests import WEB_THREADS
from campaigns.management.web_server import asks_for_a_forecast
from tests.support.processes import wait_until


def new_sample(install, site):
    """Give a function that gets an address of a new sample campaign's API, as its GM."""
    demo = json.loads(install.run("demo", "--json").stdout)
    headers = {"Authorization": f"Bearer {demo['gm']['token']}"}
    return lambda path: site.get(f"/api/v1/campaigns/{demo['campaign']}{path}", headers=headers)


def children_of(site):
    threads = Path(f"/proc/{site.child.pid}/task").glob("*/children")
    return [int(pid) for each in threads for pid in each.read_text().split()]


def has_ended(pid):
    stat = Path(f"/proc/{pid}/stat")
    return not stat.exists() or ") Z " in stat.read_text()


@pytest.mark.parametrize("name", ["dangers", "prognosis", "skip_preview", "api:read_forecast"])
def test_each_forecast_takes_the_queue_for_forecasts(name):
    assert asks_for_a_forecast(reverse(name, args=["abc"]))


@pytest.mark.parametrize("path", ["/c/abc/", "/c/abc/poll/", "/healthz", "/nowhere", ""])
def test_nothing_else_does(path):
    assert not asks_for_a_forecast(path)


def test_a_page_does_not_wait_for_forecasts(install):
    site = install.serve()
    get, get_other = new_sample(install, site), new_sample(install, site)
    get("/forecast")
    children = children_of(site)
    with ThreadPoolExecutor(2 * WEB_THREADS) as pool:
        for pid in children:
            os.kill(pid, signal.SIGSTOP)
        try:
            stuck = [pool.submit(get_other, "/forecast") for _ in range(2 * WEB_THREADS)]
            assert [get("").status_code for _ in range(20)] == [200] * 20
            assert not any(each.done() for each in stuck)
        finally:
            for pid in children:
                os.kill(pid, signal.SIGCONT)
    assert {each.result().status_code for each in stuck} == {200}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_its_processes_end_with_the_site(install, how):
    site = install.serve()
    assert new_sample(install, site)("/forecast").json()["runs"] > 0
    children = children_of(site)
    assert children
    if how == signal.SIGINT:
        os.killpg(site.child.pid, how)  # as Ctrl-C does
        assert site.child.wait(30) == 0
    else:
        site.stop(how)
    wait_until(lambda: all(map(has_ended, children)))
    assert "Traceback" not in site.output
