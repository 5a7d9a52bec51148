"""The same table is played twice, with a secret between the two, and its forecasts compared."""

from datetime import UTC, datetime

import pytest
from django.db import transaction

from campaigns.models import Campaign
from campaigns.services.clock import controls
from campaigns.timekeeping.pace import RealTime
from rules.pain.treatment import Treatments
from tests.support.table import act, add, campaign_state, skip


@pytest.fixture
def seen(gm, ada, fragment):
    def seen(member, play):
        with transaction.atomic():
            act(gm, "wound", who=ada, key="cut", kind="open", pain=2, tags=["dirty"])
            play()
            pages = [fragment(member, "prognosis"), fragment(member, "dangers")]
            if member.is_gm:
                pages[1:] = [fragment(member, "skip_preview", span="3 days")]
            transaction.set_rollback(True)
        assert "polyline" in pages[0]
        return pages

    return seen


def test_a_players_forecast_is_the_same_whatever_the_secrets(gm, player, ada, bo, seen):
    def plainly():
        act(gm, "disease", who=ada, key="ail", pain=1, healing="1h", name="Sniffles", delay="1m")
        act(gm, "treat", who=ada, key="try", target="cut", healer=bo, success=True)
        skip(gm, "10m")

    def secretly():
        act(gm, "poison", who=ada, key="ail", pain=1, progression="20m", delay="1m", name="Bane")
        act(gm, "disease", who=ada, pain=5, healing="1d", delay="2h", contagion=90)
        act(gm, "disease", who=bo, pain=3, healing="1d", contagion=90)
        spy = add(gm, "Spy", npc=True, hidden=True, healing=18)
        act(gm, "wound", who=spy, kind="open", pain=3)
        act(gm, "treat", who=ada, key="try", target="cut", healer=bo, success=False)
        skip(gm, "10m")

    assert seen(player, plainly) == seen(player, secretly)
    assert seen(gm, plainly) != seen(gm, secretly)


def test_a_running_clock_does_not_show_when_a_secret_last_moved(gm, player, seen, time_machine):
    def running(*, spy):
        time_machine.move_to(datetime(2020, 1, 1, tzinfo=UTC), tick=False)
        if spy:
            lurker = add(gm, "Spy", npc=True, hidden=True)
            act(gm, "poison", who=lurker, pain=1, delay="7m")
        controls.set_pace(gm, RealTime(rate=3600), start=True)
        time_machine.shift(600)

    assert seen(player, lambda: running(spy=False)) == seen(player, lambda: running(spy=True))


def test_no_forecast_changes_with_the_seed_or_a_treatments_real_outcome(gm, ada, seen):
    healer, outcomes = add(gm, "Cy", healing=6), set()

    def under(seed):
        Campaign.objects.update(seed=seed)
        act(gm, "treat", who=ada, key="try", target="cut", healer=healer)
        outcomes.add(Treatments.of(campaign_state(gm).live[0]).treatments[0].success)

    first, seed = seen(gm, lambda: under("first")), 0
    while len(outcomes) < 2:
        seed += 1
        assert seen(gm, lambda: under(str(seed))) == first  # noqa: B023
