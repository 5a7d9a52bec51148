"""Host names, cookies and proxies that are set up wrongly."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from campaigns import tasks
from campaigns.config import proxy
from campaigns.config.settings.environment import read_site_url
from tests.conftest import PASSWORD
from tests.hosting.visiting import new_visitor, sample_campaign, submit
from tests.support.install import Install

PROXIED = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.7"}


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("https://clock.example.org:443/", "https://clock.example.org"),
        ("http://nas.lan:80", "http://nas.lan"),
        ("http://nas.lan:443", "http://nas.lan:443"),
        ("http://nas.lan.:8000", "http://nas.lan:8000"),
        ("https://Straße.example", "https://xn--strae-oqa.example"),
        ("http://[2001:0DB8:0::5]:81", "http://[2001:db8::5]:81"),
    ],
)
def test_the_public_address_is_read_as_a_browser_sends_it(monkeypatch, given, read):
    monkeypatch.setenv("WOUNDCLOCK_URL", given)
    assert read_site_url() == read


@pytest.mark.parametrize("host", ["my_nas.lan", "*.example.org", ".example.org", "a b", "ä_.lan"])
def test_a_host_that_could_never_be_answered_is_refused(monkeypatch, host):
    monkeypatch.setenv("WOUNDCLOCK_URL", f"http://{host}")
    with pytest.raises(ImproperlyConfigured, match="WOUNDCLOCK_URL must be given a host name"):
        read_site_url()


@pytest.fixture
def behind_https(db, settings):
    settings.PUBLIC_URL = settings.SITE_URL = "https://testserver"
    settings.SECURE_SSL_REDIRECT, settings.PROXY_COUNT = True, 1
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    proxy.say_once.cache_clear()
    return Client(enforce_csrf_checks=True)


@pytest.mark.parametrize("host", ["172.18.0.5:8000", "woundclock_web_1:8000"])
def test_a_probe_may_call_the_site_by_any_name(behind_https, caplog, host):
    tasks.sweep()
    assert behind_https.get("/healthz", headers={"Host": host}).status_code == 200
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"X-Forwarded-For": "unknown"}, 302, "X-Forwarded-For"),
        ({"X-Forwarded-For": None}, 302, "X-Forwarded-For"),
        ({"X-Forwarded-Proto": None}, 301, "X-Forwarded-Proto"),
        ({"Host": "woundclock_web_1"}, 400, "Host header"),
        ({"Origin": "null"}, 403, "Referrer-Policy"),
        ({"Origin": None}, 403, "Referrer-Policy"),
        ({"Origin": "https://testserver:8443"}, 403, "WOUNDCLOCK_URL"),
    ],
)
def test_a_wrong_proxy_is_named_once(behind_https, settings, gm, caplog, changes, status, cause):
    headers = PROXIED | {"Origin": "https://testserver"} | changes
    headers = {name: value for name, value in headers.items() if value}
    token = "a" * 32
    form = {"login": "gwen", "password": PASSWORD, "csrfmiddlewaretoken": token}
    for _ in range(2):
        behind_https.cookies[settings.CSRF_COOKIE_NAME] = token
        assert behind_https.post("/sign-in/", form, headers=headers).status_code == status
    (line,) = caplog.messages
    assert cause in line


def test_links_have_the_public_host_when_the_proxy_sends_its_own(behind_https):
    response = behind_https.get("/sign-in/", headers=PROXIED | {"Host": "127.0.0.1:8000"})
    assert response.wsgi_request.build_absolute_uri("/") == "https://testserver/"


def test_two_installs_on_one_host_keep_their_visitors_signed_in(install, tmp_path):
    with Install(tmp_path / "other") as other, new_visitor() as visitor:
        boards = []
        for each in (install, other):
            campaign, gm = sample_campaign(each)
            url = each.serve().url
            submit(visitor, f"{url}/sign-in/", **gm)
            boards.append(f"{url}/c/{campaign}/")
        assert [visitor.get(board).url for board in boards] == boards
        assert all(cookie.name.startswith("woundclock-") for cookie in visitor.cookies)
