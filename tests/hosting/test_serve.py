import re
import signal
import socket

import pytest
from django.core.management import CommandError

from campaigns.management.commands.serve import adopt_address
from tests.hosting.clocks import is_settled, leave_a_campaign_overdue
from tests.support.processes import free_port, wait_until


@pytest.mark.smoke
def test_a_first_run_offers_an_account_and_settles_clocks_by_itself(install):
    site = install.serve()
    link = re.search(f"first account at {site.url}(\\S+)", site.output)
    assert site.get(link[1]).status_code == 200
    assert site.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert site.get("/healthz").status_code == 200

    leave_a_campaign_overdue(install)
    wait_until(lambda: is_settled(install))

    site.stop()
    assert "first account" not in site.start().output


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly(install, how):
    site = install.serve()
    assert site.stop(how) == 0
    assert len(site.output.splitlines()) == 2  # the address and the first account's link
    assert set(install.folder.iterdir()) == {install.data_dir, site.log}


def test_a_busy_port_is_one_clear_line(install):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = install.run("serve", "--port", taken.getsockname()[1], check=False)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "Address already in use. Choose another" in line


@pytest.mark.parametrize(
    ("name", "url"),
    [("DATABASE_URL", "postgres://me:hunter2@{}/clock"), ("REDIS_URL", "redis://:hunter2@{}/0")],
)
def test_a_server_that_is_away_is_one_clear_line(install, name, url):
    install.env[name] = url.format(f"127.0.0.1:{free_port()}")
    (line,) = install.run("serve", "--port", free_port(), check=False).stderr.splitlines()
    assert f"Check {name}" in line
    assert "hunter2" not in line


def test_behind_an_https_proxy_only_secure_requests_are_answered(install):
    install.env["WOUNDCLOCK_URL"] = "https://clock.example.org"
    site = install.serve()
    assert site.get("/healthz").status_code == 200
    assert site.get("/admin/").headers["Location"] == "https://clock.example.org/admin/"
    proxied = {"Host": "clock.example.org", "X-Forwarded-Proto": "https"}
    response = site.get("/no-such-page", headers=proxied)
    assert response.status_code == 404
    assert "Strict-Transport-Security" in response.headers


@pytest.mark.parametrize(
    ("host", "url", "allowed"),
    [
        ("192.0.2.5", "http://192.0.2.5:8123", "192.0.2.5"),
        ("2001:db8::5", "http://[2001:db8::5]:8123", "[2001:db8::5]"),
        ("0.0.0.0", "http://127.0.0.1:8123", "*"),
    ],
)
def test_without_a_public_address_the_site_is_where_it_listens(settings, host, url, allowed):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "", []
    adopt_address(host, 8123)
    assert (url, [allowed]) == (settings.SITE_URL, settings.ALLOWED_HOSTS)


def test_a_site_that_sends_email_never_answers_to_every_name(settings):
    settings.SENDS_EMAIL = True
    with pytest.raises(CommandError, match="Set WOUNDCLOCK_URL"):
        adopt_address("0.0.0.0", 8123)
