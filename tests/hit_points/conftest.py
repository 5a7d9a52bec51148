import pytest
from django.urls import reverse

from campaigns.models.keys import new_key
from campaigns.services.campaign.founding import change_ruleset
from tests.support.table import add


@pytest.fixture
def gm(gm):
    change_ruleset(gm, "hit-points")
    gm.campaign.refresh_from_db()
    return gm


@pytest.fixture
def ada(gm, player):
    player.campaign.refresh_from_db()
    return add(gm, "Ada", player, max_hp=30, hit_dice=3, con=2)


@pytest.fixture
def bo(gm):
    return add(gm, "Bo", max_hp=40, hit_dice=2, healing=5)


@pytest.fixture
def post(client_for):
    """`post(member, address's name, *its arguments, **fields)`, as a page sends it."""

    def post(member, address, *arguments, **data):
        path = reverse(address, args=[member.campaign_id, *arguments])
        return client_for(member).post(
            path, {"key": new_key(), **data}, headers={"hx-request": "1"}
        )

    return post
