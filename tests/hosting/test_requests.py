import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse
from django.templatetags.static import static
from django.urls import reverse

from campaigns.config.content_type import always_utf8
from campaigns.config.proxy import client_address


@pytest.mark.parametrize(
    ("proxies", "forwarded", "client"),
    [
        (1, "203.0.113.7", "203.0.113.7"),
        (1, "made-up, 203.0.113.7", "203.0.113.7"),
        (2, "made-up, 203.0.113.7, 192.0.2.1", "203.0.113.7"),
        (1, "203.0.113.7:5678", "203.0.113.7"),
        (1, "[2001:db8::7]:5678", "2001:db8::7"),
        (1, "2001:db8::7", "2001:db8::7"),
        (1, "unknown", "127.0.0.1"),
        (1, "unix:", "127.0.0.1"),
        (1, "", "127.0.0.1"),
    ],
)
def test_the_client_is_whoever_reached_the_first_proxy(rf, settings, proxies, forwarded, client):
    settings.PROXY_COUNT = proxies
    middleware = client_address(lambda request: HttpResponse(request.META["REMOTE_ADDR"]))
    assert middleware(rf.get("/", headers={"X-Forwarded-For": forwarded})).text == client


@pytest.mark.django_db
def test_without_a_proxy_a_forwarded_address_is_ignored(client):
    response = client.get("/healthz", headers={"X-Forwarded-For": "203.0.113.7"})
    assert response.wsgi_request.META["REMOTE_ADDR"] == "127.0.0.1"


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/admin/login/", "/no-such-page"])
def test_pages_forbid_inline_and_foreign_code(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_static_files_may_be_kept_for_good(client):
    response = client.get(static("admin/css/base.css"))
    assert b"body" in response.getvalue()
    assert "immutable" in response.headers["Cache-Control"]


@pytest.mark.django_db
def test_behind_a_proxy_one_client_cannot_use_up_the_sign_ins_of_all(client, settings):
    settings.PROXY_COUNT = 1
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/h/ip"}

    def sign_in(address):
        form = {"login": "nobody", "password": "wrong"}
        response = client.post(reverse("account_login"), form, HTTP_X_FORWARDED_FOR=address)
        return response.status_code

    statuses = [sign_in(address) for address in ("203.0.113.7", "203.0.113.7", "203.0.113.8")]
    assert statuses == [200, 429, 200]


@pytest.mark.parametrize("path", ["/", "/alerts/", "/api/v1/campaigns", "/admin/", "/no-such-page"])
def test_no_other_answer_may_be_kept(client_for, gm, path):
    assert client_for(gm).get(path).headers["Cache-Control"] == "no-store"


def test_a_request_is_read_as_utf_8_whatever_it_claims(install):
    site = install.serve()
    for claim in ("charset=hex", "charset=utf-7", "charset=unicode_escape", "a*=hex''%41"):
        headers = {"Content-Type": f"text/plain; {claim}"}
        page = site.get("/sign-in/?next=/%C3%A9%2B2AA-%5Cud800", headers=headers)
        assert "next=%2F%C3%A9%2B2AA-%5Cud800" in page.text


def test_an_upload_keeps_its_boundary(rf):
    environ = rf.post("/", {"name": "Fièvre"}).environ
    environ["CONTENT_TYPE"] = environ["CONTENT_TYPE"].replace(";", "; charset=hex;")
    application = always_utf8(lambda environ, _: HttpResponse(WSGIRequest(environ).POST["name"]))
    assert application(environ, None).text == "Fièvre"
