"""A job that is cut short is begun again, makes its change once, or says that it did not."""

from datetime import timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.utils import timezone

from campaigns import tasks
from campaigns.models import Campaign, Job
from campaigns.services.campaign import purging
from campaigns.services.jobs import working
from campaigns.transfer import importing
from campaigns.transfer.exporting import export_campaign
from tests.jobs.test_long_requests import upload

pytestmark = pytest.mark.both_databases


class Killed(BaseException):
    pass


def kill(*arguments, **options):
    raise Killed


def killed_in(worker, monkeypatch, module, name):
    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(module, name, kill)
        patch.setattr(importing, "purge_campaign", kill)  # the dead do not tidy up
        worker.work()


@pytest.fixture
def outcome(gm, cut, outsider, worker, client_for):
    """Una asks for a long import. This gives the page that she is then shown."""
    client = client_for(outsider)
    address = upload(client, export_campaign(gm)).url
    return lambda: client.get(address, follow=True).text


def test_an_import_killed_half_stored_is_made_again_and_its_remains_are_purged(
    outcome, outsider, worker, monkeypatch
):
    killed_in(worker, monkeypatch, importing, "store_wounds")
    assert "it begins again" in outcome()
    assert not outsider.memberships.exists()
    worker.work()
    assert "It is imported" in outcome()
    with time_machine.travel(timezone.now() + timedelta(days=1, minutes=1)):
        purging.purge_deleted_campaigns()
    assert (outsider.memberships.count(), Campaign.objects.count()) == (1, 2)


def test_one_killed_after_its_change_is_not_made_twice(outcome, outsider, worker, monkeypatch):
    killed_in(worker, monkeypatch, working, "_finish")
    worker.work()
    assert working.ANSWER_LOST in outcome()
    assert outsider.memberships.count() == 1


def test_one_that_is_killed_every_time_is_given_up_and_says_so(outcome, worker, monkeypatch):
    for _ in range(working.MOST_TRIES):
        killed_in(worker, monkeypatch, importing, "read_file")
    worker.work()
    assert working.GIVEN_UP in outcome()


def test_one_that_raises_says_that_it_was_not_done(outcome, worker, monkeypatch):
    monkeypatch.setattr(importing, "store_wounds", None)
    worker.work()
    assert working.FAILED in outcome()
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize("lease_lost", [False, True])
def test_two_workers_that_get_one_job_make_its_change_once(
    lease_lost, outcome, outsider, worker, monkeypatch
):
    read_file = importing.read_file

    def overtaken(data):
        monkeypatch.setattr(importing, "read_file", read_file)
        if lease_lost:
            cache.clear()
        tasks.run_job(Job.objects.get().pk)
        assert outsider.memberships.exists() == lease_lost
        return read_file(data)

    monkeypatch.setattr(importing, "read_file", overtaken)
    worker.work()
    assert "It is imported" in outcome()
    assert (outsider.memberships.count(), Campaign.objects.count()) == (1, 2)
