import re
from html import unescape

import pytest
from django.urls import reverse

from tests.support.forecasts import Worker


@pytest.fixture
def worker(monkeypatch):
    return Worker(monkeypatch)


@pytest.fixture
def fragment(client_for):
    def fragment(member, name, **query):
        response = client_for(member).get(reverse(name, args=[member.campaign_id]), query)
        assert response.status_code == 200
        return response.text

    return fragment


@pytest.fixture
def words(fragment):
    """A fragment as it reads."""

    def words(member, name, **query):
        return " ".join(unescape(re.sub("<[^>]+>", "", fragment(member, name, **query))).split())

    return words
