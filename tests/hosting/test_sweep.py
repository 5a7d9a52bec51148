from datetime import timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from campaigns import tasks
from campaigns.config.celery import app
from campaigns.models import Campaign
from campaigns.services.clock import settling, sweeping

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@pytest.fixture
def queue(monkeypatch):
    batches = []
    monkeypatch.setattr(tasks.settle_batch, "delay", batches.append)
    return batches


@pytest.fixture
def slices(monkeypatch):
    """The names of the campaigns settled, in order. Two names misbehave."""
    names = []

    def settle(campaign_id):
        name = Campaign.objects.get(pk=campaign_id).name
        names.append(name)
        if name == "broken":
            raise ValueError("a fault in the rules")
        if name != "long skip" or names.count(name) == 3:
            Campaign.objects.filter(pk=campaign_id).update(due_at=None)

    monkeypatch.setattr(settling, "settle", settle)
    return names


def make_due(*names):
    """Overdue campaigns, the first the longest so."""
    start = timezone.now() - timedelta(days=1)
    return Campaign.objects.bulk_create(
        Campaign(name=name, due_at=start + timedelta(seconds=place))
        for place, name in enumerate(names)
    )


def work_off(queue):
    while queue:
        tasks.settle_batch(queue.pop(0))


def test_a_sweep_with_nothing_due_is_one_query(queue, django_assert_num_queries):
    Campaign.objects.create(name="later", due_at=timezone.now() + timedelta(hours=1))
    Campaign.objects.create(name="paused")
    with django_assert_num_queries(1):
        tasks.sweep()
    assert queue == []


def test_a_backlog_is_queued_once_and_within_a_bound(queue):
    make_due(*["behind"] * (sweeping.MAX_CLAIMED + 200))
    for _ in range(3):
        tasks.sweep()
    assert sum(map(len, queue)) == sweeping.MAX_CLAIMED
    assert max(map(len, queue)) == tasks.BATCH_SIZE


def test_a_campaign_that_falls_due_again_is_taken_at_the_next_sweep(queue, slices):
    make_due("brisk")
    for _ in range(2):
        Campaign.objects.update(due_at=timezone.now())
        tasks.sweep()
        work_off(queue)
    assert slices == ["brisk", "brisk"]


def test_a_long_skip_goes_on_without_a_sweep_and_lets_others_through(queue, slices):
    make_due("long skip")
    tasks.sweep()
    make_due("ordinary")
    tasks.sweep()
    work_off(queue)
    assert slices == ["long skip", "ordinary", "long skip", "long skip"]


def test_long_skips_that_fell_due_together_go_on_apart_so_that_workers_share_them(queue, slices):
    skips = make_due(*["long skip"] * 2)
    tasks.sweep()
    tasks.settle_batch(queue.pop())
    assert sorted(queue) == sorted([each.id] for each in skips)


def test_a_campaign_that_raises_is_logged_and_put_off(queue, slices, caplog):
    broken, _ = make_due("broken", "ordinary")
    for _ in range(2):
        tasks.sweep()
        work_off(queue)
    broken.refresh_from_db()
    assert slices == ["broken", "ordinary"]
    assert broken.due_at > timezone.now()
    assert broken.id in caplog.text


def test_on_sqlite_other_writers_get_a_turn_after_each_slice(queue, slices, monkeypatch):
    monkeypatch.setattr(sweeping.time, "sleep", lambda seconds: slices.append("rest"))
    make_due("first", "second")
    tasks.sweep()
    work_off(queue)
    rest = ["rest"] if connection.vendor == "sqlite" else []
    assert slices == ["first", *rest, "second", *rest]


def test_the_batch_of_a_killed_worker_is_queued_again(queue):
    (campaign,) = make_due("orphan")
    tasks.sweep()
    with time_machine.travel(timezone.now() + timedelta(seconds=sweeping.CLAIM_SECONDS + 1)):
        tasks.sweep()
    assert queue == [[campaign.id], [campaign.id]]


def test_beat_keeps_its_pace_when_the_system_clock_steps_backward():
    schedule = app.conf.beat_schedule["sweep"]["schedule"]
    last_run = schedule.now()
    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        assert schedule.remaining_estimate(last_run) <= schedule.run_every


def test_health_needs_a_recent_sweep(client):
    cache.clear()
    assert client.get("/healthz").status_code == 503
    tasks.sweep()
    assert client.get("/healthz").status_code == 200
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        assert client.get("/healthz").status_code == 503
