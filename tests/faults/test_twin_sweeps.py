from concurrent.futures import ThreadPoolExecutor
from datetime import time, timedelta
from threading import Barrier

import time_machine
from django.db import connection

from campaigns import tasks
from campaigns.services.clock import controls, sweeping
from campaigns.services.history.verifying import verify
from campaigns.timekeeping.pace import Scheduled
from rules.events import Kind
from rules.quantities.durations import HOUR
from tests.support.table import act, now


def test_two_sweeps_at_once_make_one_advance(transactional_db, gm, ada, monkeypatch):
    act(gm, "condition", who=ada, pain=0, healing="8h")
    controls.set_pace(gm, Scheduled(frozenset(range(7)), time(20), "UTC", 8 * HOUR), start=True)
    evening = gm.campaign.due_at
    both = Barrier(2, timeout=60)

    def settle_together(campaign_ids):
        both.wait()
        tasks.settle_batch(campaign_ids)

    def sweep():
        try:
            tasks.sweep()
        finally:
            connection.close()

    monkeypatch.setattr(sweeping, "_claim", lambda ids: None)  # as when neither has claimed yet
    monkeypatch.setattr(tasks.settle_batch, "delay", settle_together)
    monkeypatch.setattr(tasks.look_ahead, "delay", lambda *campaign_ids: None)
    with time_machine.travel(evening + timedelta(minutes=1)), ThreadPoolExecutor() as pool:
        for each in [pool.submit(sweep), pool.submit(sweep)]:
            each.result()

    assert now(gm) == 8 * HOUR
    assert gm.campaign.journal.filter(kind=Kind.GONE).count() == 1
    assert verify(gm.campaign_id) == []
