"""A request that proves too long goes to a worker, and is answered as it would have been."""

import re
from contextlib import ExitStack
from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns import tasks
from campaigns.models import Campaign, Job, Role
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.history.verifying import verify
from campaigns.services.jobs import effort, queueing, spare_threads, working
from campaigns.services.site import disk, heartbeat
from campaigns.transfer.exporting import export_campaign
from tests.support.table import act, add, pains

pytestmark = pytest.mark.both_databases


def undo_url(gm, key):
    return reverse("undo", args=[gm.campaign_id, key])


def review_in(response):
    return re.search(r'<section id="review".*</section>', response.text, re.DOTALL)[0]


def hidden(name, response):
    return re.search(rf'name="{name}" value="([^"]+)"', response.text)[1]


def test_a_short_preview_is_answered_at_once(gm, cut, worker, client_for, monkeypatch):
    monkeypatch.setattr(effort, "IMMEDIATE", 10_000)
    assert review_in(client_for(gm).get(undo_url(gm, cut)))
    assert not Job.objects.exists()


def test_reloads_of_a_long_preview_share_one_job_which_gives_the_same_preview(
    gm, cut, worker, client_for, monkeypatch
):
    client = client_for(gm)
    (address,) = {client.get(undo_url(gm, cut)).url for _ in range(4)}
    assert "Waiting for its turn" in client.get(address).text
    assert len(worker.sweep()) == 1
    worker.work()
    monkeypatch.setattr(effort, "IMMEDIATE", 10_000)
    assert review_in(client.get(address)) == review_in(client.get(undo_url(gm, cut)))


def test_a_long_undo_is_confirmed_from_its_preview_and_told_of_once(gm, ada, cut, worker):
    client = Client(enforce_csrf_checks=True)
    client.force_login(gm.user)
    address = client.get(undo_url(gm, cut)).url
    worker.work()
    form = {name: hidden(name, client.get(address)) for name in ("reviewed", "csrfmiddlewaretoken")}
    address = client.post(address, form).url
    assert pains(gm, ada) == [1]
    worker.work()
    told = ["It is undone." in client.get(address, follow=True).text for _ in range(2)]
    assert (told, pains(gm, ada), verify(gm.campaign_id)) == ([True, False], [], [])


def test_progress_rises_to_the_end(gm, cut, worker, client_for, monkeypatch):
    client_for(gm).get(undo_url(gm, cut))
    spend, seen = working._Progress.spend, []
    monkeypatch.setattr(
        working._Progress,
        "spend",
        lambda self, *work: (spend(self, *work), seen.append(self.percent)),
    )
    worker.work()
    assert seen == sorted(seen)
    assert len(set(seen)) > 3


def test_a_job_is_shown_to_nobody_else_and_stores_no_session(gm, co_gm, cut, worker, client_for):
    client = client_for(gm)
    address = client.get(undo_url(gm, cut)).url
    assert client.session.session_key.encode() not in bytes(Job.objects.get().request)
    worker.work()
    assert client_for(co_gm).get(address).status_code == 404
    assert client_for(None).get(address).url.startswith(reverse("account_login"))


def test_one_who_is_no_longer_a_gm_when_their_turn_comes_is_refused(co_gm, cut, worker, client_for):
    client = client_for(co_gm)
    address = client.get(undo_url(co_gm, cut)).url
    co_gm.role = Role.PLAYER
    co_gm.save()
    worker.work()
    assert client.get(address).status_code == 403


def test_a_campaigns_jobs_go_one_at_a_time_and_anothers_goes_beside_them(
    gm, cut, outsider, worker, client_for
):
    other = found_campaign(outsider, Campaign(name="The Salt Road"))
    drink = act(other, "drink", who=add(other, "Cy"))
    asked = [(gm, undo_url(gm, cut)), (gm, reverse("campaign_file", args=[gm.campaign_id]))]
    first, second, others = (
        client_for(who).get(url).url.rpartition("=")[2]
        for who, url in [*asked, (other, undo_url(other, drink))]
    )
    assert worker.sweep() == [first, others]
    tasks.run_job(first)
    assert worker.sweep() == [first, others, second]


def test_one_user_can_queue_only_a_few(gm, cut, worker, client_for):
    client, most = client_for(gm), queueing.MOST_UNFINISHED
    answers = [client.get(undo_url(gm, cut), {"try": n}).status_code for n in range(most + 1)]
    assert answers == [302] * most + [409]


@pytest.mark.parametrize("name", ["campaign_file", "journal_csv", "journal_markdown"])
def test_a_long_export_is_the_same_file(name, gm, cut, worker, client_for, monkeypatch):
    client, url = client_for(gm), reverse(name, args=[gm.campaign_id])
    address = client.get(url).url
    worker.work()
    file = client.get(client.get(address)["Refresh"].partition("url=")[2])
    monkeypatch.setattr(effort, "IMMEDIATE", 10_000)
    at_once = client.get(url)
    assert file["Content-Disposition"] == at_once["Content-Disposition"]
    assert file.content == at_once.content


def upload(client, data):
    return client.post(reverse("import_campaign"), {"file": SimpleUploadedFile("a.json", data)})


def test_a_long_import_ends_on_the_new_board(gm, cut, outsider, worker, client_for):
    client = client_for(outsider)
    (address,) = {upload(client, export_campaign(gm)).url for _ in range(2)}
    assert not outsider.memberships.exists()
    worker.work()
    page = client.get(address, follow=True).text
    assert "It is imported" in page
    assert "sealed" not in page
    assert verify(outsider.memberships.get().campaign_id) == []


def test_a_long_file_that_is_bad_comes_back_with_its_form(outsider, worker, client_for):
    client = client_for(outsider)
    address = upload(client, b"[" * 5000).url
    worker.work()
    assert "not a whole Woundclock" in client.get(address).text
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("trouble", [(heartbeat, "heard_lately", False), (disk, "is_full", True)])
def test_with_no_worker_or_no_room_only_the_spare_threads_do_long_work(
    trouble, gm, cut, worker, client_for, monkeypatch
):
    monkeypatch.setattr(*trouble[:2], lambda: trouble[2])
    client = client_for(gm)
    assert review_in(client.get(undo_url(gm, cut)))
    with ExitStack() as taken:
        for _ in range(spare_threads.SPARE_THREADS):
            taken.enter_context(spare_threads.spare_thread())
        assert client.get(undo_url(gm, cut)).status_code == 409
        assert client.get(reverse("board", args=[gm.campaign_id])).status_code == 200
    assert not Job.objects.exists()


def test_an_outcome_is_forgotten_after_an_hour(gm, cut, worker, client_for):
    client = client_for(gm)
    address = client.get(undo_url(gm, cut)).url
    worker.work()
    with time_machine.travel(timezone.now() + queueing.KEPT_FOR + timedelta(seconds=1)):
        tasks.purge()
    assert "no longer kept" in client.get(address).text
