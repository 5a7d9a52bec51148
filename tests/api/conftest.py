import pytest
from django.test import Client

from campaigns.services.members.tokens import make_token


class Bot:
    """Calls one campaign's API with a token of `user`."""

    def __init__(self, user, campaign_id):
        self.token = make_token(user, "Bot")
        self.root = f"/api/v1/campaigns/{campaign_id}"

    @property
    def client(self):
        return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path="", **query):
        return self.client.get(self.root + path, query)

    def post(self, path, body="", key=None):
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.post(self.root + path, body, "application/json", headers=headers)

    def act(self, do, **fields):
        response = self.post("/actions", {"do": do, **fields})
        assert response.status_code == 200, response.text
        return response.json()["id"]

    def character(self, who):
        return next(each for each in self.get().json()["characters"] if each["id"] == who)


def refusal(response):
    """The status, and the field that is named first."""
    return response.status_code, response.json()["errors"][0]["field"]


@pytest.fixture
def bot(gm):
    return Bot(gm.user, gm.campaign_id)


@pytest.fixture
def players_bot(player):
    return Bot(player.user, player.campaign_id)
