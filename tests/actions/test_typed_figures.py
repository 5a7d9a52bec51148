"""Figures as people type them into the board's forms, with their units."""

from decimal import Decimal

import pytest
from django.urls import reverse

from campaigns.models import Action, Campaign
from campaigns.sheets.actions.odds import MOST_SHOWN
from tests.support.table import add


@pytest.fixture
def send(gm, ada, client_for):
    def send(do, to="action", **typed):
        data = {"key": "abcdefghijkl", "who": ada} | typed
        return client_for(gm).post(reverse(to, args=[gm.campaign_id, do]), data)

    return send


def entered(field):
    return Decimal(Action.objects.latest("pk").steps[0][field])


@pytest.mark.parametrize(
    ("imperial", "typed", "metres"),
    [
        (False, "3", "3"),
        (False, "3.5m", "3.5"),
        (False, "10 ft.", "3.048"),
        (True, "10", "3.048"),
        (True, "10'", "3.048"),
        (True, "3 Metres", "3"),
    ],
)
def test_a_height_can_name_its_unit(send, imperial, typed, metres):
    Campaign.objects.update(imperial=imperial)
    send("fall", metres=typed, kind="closed")
    assert entered("metres") == Decimal(metres)


def test_a_share_can_have_its_sign_and_a_minus_can_be_a_printed_one(send):
    send("set", food="50 %", protection="−1")
    assert (entered("food"), entered("protection")) == (Decimal("0.5"), -1)


@pytest.mark.parametrize("typed", ["3 yards", "ft", "3 m 20"])
def test_another_unit_is_refused(send, typed):
    assert send("fall", metres=typed, kind="closed").status_code == 422


def test_the_odds_say_when_they_leave_someone_out(gm, send):
    crowd = [add(gm, f"Guard {number}") for number in range(MOST_SHOWN + 1)]
    blow = {"to": "action_odds", "kind": "open", "strength": 5}
    assert "There are more" in send("wound", who=crowd, **blow).text
    assert "There are more" not in send("wound", who=crowd[1:], **blow).text
