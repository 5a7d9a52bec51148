import pytest
import time_machine
from django.urls import reverse

from campaigns.services.site.rates import PER_MINUTE
from tests.api.conftest import Bot


@pytest.fixture(autouse=True)
def wall_clock():
    with time_machine.travel("2031-03-01 12:00:45+00:00", tick=False) as traveller:
        yield traveller


@pytest.mark.parametrize(
    ("sort", "method", "name", "in_campaign"),
    [
        ("posts", "POST", "move_clock", True),
        ("posts", "POST", "admin:campaigns_disease_add", False),
        ("forecasts", "GET", "prognosis", True),
        ("copies", "GET", "journal_csv", True),
        ("copies", "POST", "import_campaign", False),
    ],
)
def test_one_who_asks_too_often_waits_for_the_next_minute_and_nobody_else_does(
    gm, co_gm, client_for, monkeypatch, wall_clock, sort, method, name, in_campaign
):
    monkeypatch.setitem(PER_MINUTE, sort, 1)
    path = reverse(name, args=[gm.campaign_id] if in_campaign else [])
    first, second, others = (client_for(who).generic(method, path) for who in (gm, gm, co_gm))
    assert (second.status_code, second["Retry-After"]) == (429, "15")
    assert first.status_code == others.status_code != 429
    assert client_for(gm).get(reverse("board", args=[gm.campaign_id])).status_code == 200

    wall_clock.shift(15)
    assert client_for(gm).generic(method, path).status_code == first.status_code


def test_exports_through_the_api_count_as_copies(gm, monkeypatch):
    monkeypatch.setitem(PER_MINUTE, "copies", 1)
    bot = Bot(gm.user, gm.campaign_id)
    assert [bot.get("/export").status_code for _ in range(2)] == [200, 429]


def test_a_vast_request_is_refused_unread(client, settings):
    length = str(settings.MAX_REQUEST_BYTES + 1)
    response = client.generic("POST", reverse("import_campaign"), CONTENT_LENGTH=length)
    assert (response.status_code, "too large" in response.text) == (413, True)
