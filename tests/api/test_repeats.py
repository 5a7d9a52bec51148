from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from campaigns import tasks
from campaigns.models import Campaign, Receipt
from campaigns.services.history.verifying import verify
from campaigns.services.site.receipts import KEPT_FOR, Claim
from tests.api.conftest import Bot, refusal
from tests.support.table import act, skip

pytestmark = pytest.mark.both_databases

POSTS = {
    "action": ("/actions", {"do": "supply", "food": 3}),
    "late action": ("/actions", {"do": "supply", "food": 3, "at": 5}),
    "undo": ("/actions/known/undo", {}),
    "advance": ("/clock/advance", {"by": "8h"}),
    "character": ("/characters", {"name": "Cy"}),
}


@pytest.fixture(params=POSTS)
def post(request, gm):
    act(gm, "note", key="known")
    skip(gm, "1h")
    return POSTS[request.param]


def changes():
    return Campaign.objects.get().log_version


def test_a_repeat_changes_nothing_and_gets_the_same_answer(bot, post):
    before, first = changes(), bot.post(*post, key="one")
    bot.post("/clock/advance", {"by": "1h"})
    again = bot.post(*post, key="one")

    assert (first.status_code, again.status_code, again.text) == (200, 200, first.text)
    assert changes() == before + 2


@pytest.mark.django_db(transaction=True)
def test_twins_that_arrive_together_apply_once(gm, bot, post, monkeypatch):
    before, together, look_up = changes(), Barrier(4, timeout=30), Claim.earlier_answer
    waiting = iter(range(4))

    def look_up_together(claim):
        found = look_up(claim)
        if next(waiting, None) is not None:
            together.wait()
        return found

    def send(_):
        try:
            response = bot.post(*post, key="one")
            return response.status_code, response.text
        finally:
            connection.close()

    monkeypatch.setattr(Claim, "earlier_answer", look_up_together)
    with ThreadPoolExecutor(4) as pool:
        answers = set(pool.map(send, range(4)))

    assert [status for status, _ in answers] == [200]
    assert changes() == before + 1
    assert verify(gm.campaign_id) == []


def test_a_key_fits_one_request_however_it_is_spelled(bot):
    first = bot.post("/actions", '{"do": "supply", "food": 3}', key="one")

    assert bot.post("/actions", '{"food":3,"do":"supply"}', key="one").text == first.text
    for other in (("/actions", {"do": "supply", "food": 4}), ("/clock/pause", {})):
        assert refusal(bot.post(*other, key="one")) == (422, "Idempotency-Key")


def test_a_refusal_leaves_the_key_free(bot, ada):
    assert bot.post("/actions", {"do": "drink", "who": "nobody"}, key="one").status_code == 422
    assert bot.post("/actions", {"do": "drink", "who": ada}, key="one").status_code == 200


def test_two_people_can_choose_the_same_key(bot, co_gm):
    bots = bot, Bot(co_gm.user, co_gm.campaign_id)
    assert len({each.post("/actions", {"do": "note"}, key="1").json()["id"] for each in bots}) == 2


def test_a_key_is_forgotten_after_a_week(bot):
    bot.post("/actions", {"do": "note"}, key="one")
    tasks.purge()
    assert Receipt.objects.exists()
    with time_machine.travel(timezone.now() + KEPT_FOR * 1.01):
        tasks.purge()
    assert not Receipt.objects.exists()
