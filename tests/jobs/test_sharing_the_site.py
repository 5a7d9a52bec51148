"""What one campaign does at length keeps no other waiting."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
from django.db import connection
from django.utils import timezone

from campaigns import tasks
from campaigns.models import Campaign, Dispatch, JournalEntry, Membership, User
from campaigns.services.alerts import early_warnings
from campaigns.services.campaign import purging
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.clock import controls, due_jobs
from campaigns.services.history import verifying
from campaigns.services.site import priority, slices
from campaigns.timekeeping.pace import RealTime
from campaigns.transfer import exporting
from campaigns.transfer.importing import import_campaign
from rules.quantities.durations import HOUR
from tests.support.table import act

PATIENCE = 20  # seconds, after which a blocked thread fails the test


def elsewhere(work):
    """Do work on another connection, and wait for it. Behind a lock, it would never end."""

    def closing():
        try:
            return work()
        finally:
            connection.close()

    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(closing).result(PATIENCE)
    finally:
        pool.shutdown(wait=False)


def with_a_write_before(monkeypatch, module, name, gm, who):
    """Have the campaign change just before each call of a function. Gives the list of calls."""
    function, calls = getattr(module, name), []

    def interrupted(*arguments):
        calls.append(elsewhere(lambda: act(Membership.objects.get(pk=gm.pk), "drink", who=who)))
        return function(*arguments)

    monkeypatch.setattr(module, name, interrupted)
    return calls


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("faults", [[], ["the wound rows"]])
def test_verify_lets_writes_through_and_takes_none_for_a_fault(faults, gm, ada, cut, monkeypatch):
    if faults:
        gm.campaign.wounds.all().delete()
    writes = with_a_write_before(monkeypatch, verifying, "audit", gm, ada)
    assert verifying.verify(gm.campaign_id) == faults
    assert len(writes) == 1


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_an_export_lets_writes_through_and_holds_one_moment(gm, ada, cut, monkeypatch):
    before = exporting.export_campaign(gm)
    writes = with_a_write_before(monkeypatch, exporting, "_file_of", gm, ada)
    assert exporting.export_campaign(gm) == before
    assert len(writes) == 1


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_importing_and_purging_commit_a_slice_at_a_time(gm, cut, monkeypatch):
    data, total = exporting.export_campaign(gm), JournalEntry.objects.count()
    giving_way, counts = slices.giving_way, [total]

    def counting():
        counts.append(elsewhere(JournalEntry.objects.count))
        return giving_way()

    monkeypatch.setattr(slices, "ROWS_A_SLICE", 1)
    monkeypatch.setattr(slices, "giving_way", counting)
    import_campaign(gm.user, data)
    assert sorted(set(counts)) == list(range(total, 2 * total + 1))
    counts.clear()
    Campaign.objects.filter(pk=gm.campaign_id).update(
        deleted_at=timezone.now() - timedelta(days=31)
    )
    purging.purge_deleted_campaigns()
    assert sorted(set(counts)) == list(range(total, 2 * total + 1))
    assert not Campaign.objects.filter(pk=gm.campaign_id).exists()


def test_a_backlog_of_mail_stands_in_no_posts_way(campaign, monkeypatch):
    monkeypatch.setattr(due_jobs, "MOST_DISPATCHES", 2)
    for name in "abc":
        member = campaign.memberships.create(user=User.objects.create(username=name))
        Dispatch.objects.create(campaign=campaign, member=member, facts="[]", due_at=timezone.now())
    post = Dispatch.objects.create(campaign=campaign, facts="[]", due_at=timezone.now())
    posts, emails = [], []
    monkeypatch.setattr(tasks.deliver, "delay", posts.append)
    monkeypatch.setattr(tasks.deliver_email, "delay", emails.append)
    tasks.sweep()
    assert (posts, len(emails)) == ([post.pk], 2)


@pytest.mark.parametrize("news", ["a late clock", "an action"])
def test_the_early_warning_look_breaks_off_between_members(
    news, gm, ada, bo, outsider, monkeypatch
):
    controls.set_pace(gm, RealTime(HOUR), start=True)
    look_ahead, looks = early_warnings.look_ahead, []

    def interrupted(*arguments):
        looks.append(arguments)
        if news == "an action":
            act(gm, "drink", who=ada)
        else:
            late = timezone.now() - timedelta(seconds=3)
            found_campaign(outsider, Campaign(name="The Salt Road", due_at=late))
        return look_ahead(*arguments)

    monkeypatch.setattr(early_warnings, "look_ahead", interrupted)
    monkeypatch.setattr(early_warnings, "CHECK_EVERY_SECONDS", 0)
    tasks.look_ahead(gm.campaign_id)
    assert len(looks) == 1
    assert due_jobs.claim_early_warnings() == [gm.campaign_id]


def test_background_work_rests_until_a_page_is_served(monkeypatch):
    monkeypatch.setattr(priority, "REST_PER_WORK", 10**12)
    monkeypatch.setattr(priority, "LONGEST_REST_SECONDS", PATIENCE)
    resting, wait, order = Event(), priority._changed.wait, []
    monkeypatch.setattr(priority._changed, "wait", lambda limit: resting.set() or wait(limit))
    with ThreadPoolExecutor(1) as pool, priority.urgent():
        pool.submit(lambda: priority.give_way() or order.append("background"))
        assert resting.wait(PATIENCE)
        order.append("page")
    assert order == ["page", "background"]
