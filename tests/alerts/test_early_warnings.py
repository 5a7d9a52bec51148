from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns import tasks
from campaigns.models import Campaign
from campaigns.services.alerts import early_warnings
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.clock import controls, due_jobs
from campaigns.services.members.accounts import set_time_zone
from campaigns.sheets.alerts import dangers
from campaigns.timekeeping.pace import RealTime
from rules.forecast.perils import Foresight
from rules.quantities.durations import HOUR
from rules.stops import Peril, Stop
from tests.alerts.helpers import alerts, cut, infect, work
from tests.support.table import act, add, plan, skip

SLOWLY = RealTime(HOUR // 10)  # a cut turns critical in 20 real hours


@pytest.fixture
def bleeding(gm, ada, wall):
    key = cut(gm, ada)
    controls.set_pace(gm, SLOWLY, start=True)
    return key


def test_the_warning_comes_twelve_real_hours_ahead(player, bleeding, wall):
    set_time_zone(player.user, "Europe/Berlin")
    work()
    work(wall, hours=7, minutes=59)
    assert alerts(player) == []
    work(wall, minutes=1)
    ((critical, down),) = alerts(player)
    assert critical.startswith("Ada’s sword cut will turn critical in 12 h of real time")
    assert down.startswith("Ada will go down from sword cut in 22 h of real time (Tue 19:00 CET)")


def test_a_nearer_danger_is_told_at_once_and_only_once(gm, player, other_player, ada, bo, wall):
    cut(gm, ada)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    work()
    controls.pause(gm)
    work(wall, days=1)
    controls.run(gm)
    act(gm, "wound", who=bo, kind="closed", pain=0)
    work(wall, minutes=90)
    work(wall, minutes=1)
    assert alerts(gm) == alerts(player)
    ((critical, down, death),) = alerts(player)
    assert "critical in 2 h" in critical
    assert "down from sword cut in 3 h" in down
    assert "die of sword cut in 4 h" in death
    assert alerts(other_player) == []


def test_a_danger_that_is_dealt_with_in_time_is_never_told(gm, player, ada, bleeding, wall):
    work()
    act(gm, "remove", who=ada, target=bleeding)
    work(wall, hours=15)
    assert alerts(gm) == alerts(player) == []


def test_a_new_danger_is_told_anew(gm, player, ada, wall):
    controls.set_pace(gm, RealTime(HOUR), start=True)
    for _ in range(2):
        key = cut(gm, ada)
        work()
        act(gm, "remove", who=ada, target=key)
    assert len(alerts(player)) == 2


def test_a_danger_that_recurs_is_told_for_its_next_time_only(gm, ada, wall, monkeypatch):
    faints = [Stop(Peril.DOWN, ada, hours * HOUR, "fatigue") for hours in (2, 6, 10)]
    monkeypatch.setattr(dangers, "foresee", lambda party_state, until: Foresight(faints, until))
    controls.set_pace(gm, RealTime(HOUR), start=True)
    work()
    ((warning,),) = alerts(gm)
    assert warning.startswith("Ada will go down from fatigue in 2 h")


def test_a_clock_that_stands_or_will_end_first_warns_of_nothing(gm, ada, wall):
    cut(gm, ada)
    assert not due_jobs.anything_due()
    plan(gm, "1h", stops=True)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    work()
    assert alerts(gm) == []


def test_a_secret_danger_is_told_to_the_gm_alone(gm, player, ada, wall):
    infect(gm, ada, pain=2, delay="1h", progression="1h")
    skip(gm, "1h")
    symptoms = alerts(player)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    work()
    assert "marsh fever will turn critical" in alerts(gm)[-1][0]
    assert alerts(player) == symptoms


def test_a_look_that_an_action_overtakes_is_made_again(gm, ada, wall, monkeypatch):
    key = cut(gm, ada)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    look_ahead = early_warnings.look_ahead

    def overtaken(*arguments):
        act(gm, "wound", who=ada, kind="closed", pain=0)
        return look_ahead(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(early_warnings, "look_ahead", overtaken)
        tasks.sweep()
    assert (alerts(gm), due_jobs.anything_due()) == ([], True)
    act(gm, "remove", who=ada, target=key)
    work()
    assert alerts(gm) == []


def test_a_look_that_raises_is_put_off(bleeding, monkeypatch, caplog):
    monkeypatch.setattr(early_warnings, "look_ahead", None)
    work()
    assert Campaign.objects.get().early_warning_at == timezone.now() + timedelta(minutes=1)
    assert "could not be foreseen" in caplog.text


def test_a_queued_look_gives_way_to_a_clock_that_is_late(gm, ada, outsider, wall):
    cut(gm, ada)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    late = timezone.now() - timedelta(seconds=3)
    found_campaign(outsider, Campaign(name="The Salt Road", due_at=late))
    tasks.look_ahead(gm.campaign_id)
    assert alerts(gm) == []
    work()
    assert "will turn critical" in alerts(gm)[0][0]


def running_campaign(user):
    gm = found_campaign(user, Campaign(name="The Salt Road"))
    add(gm, "Cy")
    controls.set_pace(gm, SLOWLY, start=True)
    return gm.campaign_id


def test_a_batch_of_quiet_looks_takes_the_queries_of_one(outsider, wall):
    alone, *batch = (running_campaign(outsider) for _ in range(4))
    counts = []
    for campaign_ids in ([alone], batch):
        with CaptureQueriesContext(connection) as queries:
            early_warnings.warn_early(*campaign_ids)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    moments = Campaign.objects.exclude(due_at=None).values_list("early_warning_at", flat=True)
    assert list(moments) == [timezone.now() + dangers.NOTICE] * 4


def test_a_damaged_campaign_costs_no_other_in_its_batch_a_warning(gm, ada, outsider, wall):
    damaged = running_campaign(outsider)
    Campaign.objects.filter(pk=damaged).update(state="{")
    cut(gm, ada)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    early_warnings.warn_early(damaged, gm.campaign_id)
    assert "will turn critical" in alerts(gm)[0][0]
    put_off = Campaign.objects.get(pk=damaged).early_warning_at
    assert put_off == timezone.now() + timedelta(minutes=1)
