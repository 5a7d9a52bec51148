import pytest

from campaigns import tasks
from campaigns.services.jobs import effort
from campaigns.services.site import heartbeat
from tests.support.table import act


class Worker:
    """Stands in for the queue, so that a test says when each job is done."""

    def __init__(self):
        self.queued = []

    def sweep(self):
        tasks.sweep()
        return self.queued

    def work(self):
        while self.sweep():
            tasks.run_job(self.queued.pop(0))


@pytest.fixture
def worker(db, monkeypatch):
    """With it, a few actions are already too many for a request to replay."""
    worker = Worker()
    monkeypatch.setattr(tasks.run_job, "delay", worker.queued.append)
    monkeypatch.setattr(tasks.look_ahead, "delay", lambda *campaign_ids: None)
    monkeypatch.setattr(effort, "IMMEDIATE", 10)
    heartbeat.record()
    return worker


@pytest.fixture
def cut(gm, ada):
    key = act(gm, "wound", who=ada, name="Cut", kind="closed", pain=1)
    for _ in range(4):
        act(gm, "drink", who=ada)
    return key
