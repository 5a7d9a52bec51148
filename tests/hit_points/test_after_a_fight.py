import pytest
from django.urls import reverse

from campaigns.services.clock import controls
from campaigns.services.fights.aftermath import tend_all
from campaigns.timekeeping.pace import RealTime
from tests.support.table import act, add, board, body


def fight_in_which_falls(gm, who):
    controls.set_pace(gm, RealTime(1), start=True)
    act(gm, "begin_combat")
    act(gm, "wound", who=who, points=body(gm, who).limits["hp"])
    act(gm, "end_combat")


@pytest.mark.parametrize(("luck", "status"), [("best", "running"), ("worst", "paused")])
def test_the_clock_waits_for_the_dying_to_be_tended(
    gm, ada, bo, client_for, monkeypatch, luck, status
):
    monkeypatch.setattr("rules.quantities.dice.Dice.roll", lambda _, die, *name: getattr(die, luck))
    fight_in_which_falls(gm, ada)
    assert board(gm).clock.summary == "paused"
    page = client_for(gm).get(reverse("aftermath", args=[gm.campaign_id]))
    assert "stays paused while someone is dying" in page.text
    tend_all(gm, "tending")
    assert board(gm).clock.status == status


def test_it_does_not_wait_for_an_npc(gm, ada):
    fight_in_which_falls(gm, add(gm, "Porter", npc=True))
    assert board(gm).clock.status == "running"
