import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns import tasks
from campaigns.config import long_requests
from campaigns.models import Campaign, Job
from campaigns.services.history.upgrading import is_outdated
from campaigns.services.history.verifying import verify
from campaigns.services.jobs import effort
from rules import storage
from tests.api.conftest import Bot
from tests.support.table import pains, skip

pytestmark = pytest.mark.both_databases

FALL = {"do": "wound", "kind": "closed", "pain": 2, "at": 0}


@pytest.fixture
def bot(gm, cut):
    skip(gm, "1h")
    return Bot(gm.user, gm.campaign_id)


@pytest.fixture
def working(worker, monkeypatch):
    """The worker does its jobs while a call waits."""
    monkeypatch.setattr(long_requests, "sleep", lambda seconds: worker.work())


def test_long_calls_are_answered_as_short_ones_are(bot, gm, ada, cut, working, monkeypatch):
    late = bot.post("/actions", FALL | {"who": ada}, key="once")
    assert bot.post("/actions", FALL | {"who": ada}, key="once").json() == late.json()
    assert bot.post(f"/actions/{cut}/undo").json() == {"id": cut}
    exported = bot.get("/export")
    assert (late.status_code, pains(gm, ada), Job.objects.count()) == (200, [2], 3)
    monkeypatch.setattr(effort, "IMMEDIATE", 10_000)
    assert exported.json() == bot.get("/export").json()


def test_a_call_that_no_worker_begins_is_withdrawn_and_may_be_sent_again(
    bot, gm, ada, worker, monkeypatch
):
    stored = []
    monkeypatch.setattr(long_requests, "LONGEST_WAIT_TO_BEGIN_SECONDS", 1e9)

    def outwait(seconds):
        stored.append(bytes(Job.objects.get().request))
        monkeypatch.setattr(long_requests, "LONGEST_WAIT_TO_BEGIN_SECONDS", -1)

    monkeypatch.setattr(long_requests, "sleep", outwait)
    response = bot.post("/actions", FALL | {"who": ada})
    worker.work()
    assert (response.status_code, response["Retry-After"], pains(gm, ada)) == (409, "1", [1])
    assert bot.token.encode() not in stored[0]


def test_a_long_call_behind_its_campaigns_job_is_told_to_come_again(
    bot, gm, cut, worker, client_for
):
    client_for(gm).get(reverse("undo", args=[gm.campaign_id, cut]))
    response = bot.post(f"/actions/{cut}/undo")
    assert (response.status_code, response.json()["errors"][0]["field"]) == (409, None)
    assert Job.objects.count() == 1


@pytest.fixture
def new_release(cut, monkeypatch):
    monkeypatch.setattr(storage, "RULES_VERSION", storage.RULES_VERSION + 1)


def test_pages_wait_for_one_long_upgrade(gm, player, new_release, worker, client_for):
    url = reverse("board", args=[gm.campaign_id])
    for member in (gm, player):
        assert "Bringing this campaign up to date" in client_for(member).get(url).text
    assert Job.objects.count() == 1
    worker.work()
    assert client_for(player).get(url).status_code == 200
    assert not gm.campaign.checkpoints.filter(sealed=True).exists()
    assert verify(gm.campaign_id) == []


def test_the_clocks_worker_leaves_a_long_upgrade_to_a_job(gm, new_release, worker):
    Campaign.objects.update(due_at=timezone.now())
    tasks.settle_batch([gm.campaign_id])
    assert is_outdated(Campaign.objects.get())
    worker.work()
    assert not is_outdated(Campaign.objects.get())


def test_a_call_waits_for_the_upgrade_that_it_sets_off(bot, new_release, working):
    assert bot.get().status_code == 200
    assert Job.objects.count() == 1
