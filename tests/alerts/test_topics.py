"""Each line reaches whoever ticked any of its topics, on every way of hearing."""

from itertools import combinations

import pytest
from django.db import transaction

from campaigns.models import Dispatch, Topic, Webhook
from campaigns.services.alerts import subscriptions
from campaigns.services.clock import controls
from campaigns.services.history import changes, corrections
from tests.alerts.helpers import alerts, confirm_email, cut, infect, posts, worded
from tests.requests.helpers import ask
from tests.support.table import act, board, skip

LINES = {
    "A request waits": {Topic.REQUEST},
    "Ada: Marsh fever": {Topic.SYMPTOMS},
    "The food has run out": {Topic.SUPPLIES},
    "about to turn critical": {Topic.STOP},
    "Ada has gone down": {Topic.STOP, Topic.DANGER},
    "Correction": {Topic.CORRECTION},
}
NEVER_POSTED = {"A request waits", "Ada: Marsh fever"}


def have_one_of_everything(gm, player, ada):
    ask(player, "fall", who=ada, metres=3)
    infect(gm, ada, delay="1h")
    act(gm, "supply", food="0.01")
    key = cut(gm, ada)
    skip(gm, "3h")
    controls.carry_on(gm, board(gm).clock.hold.stamp)
    corrections.commit(gm, changes.undoing(key))


def heard(messages):
    """Each of `LINES` as often as it was told."""
    lines = [line for message in messages for line in message]
    return sorted(words for words in LINES for line in lines if words in line)


@pytest.mark.slow
def test_every_combination_of_topics(gm, player, ada, discord, mailbox):
    confirm_email(gm)
    every = [set(each) for count in range(len(Topic) + 1) for each in combinations(Topic, count)]
    for ticked in every:
        others = set(Topic) - ticked
        with transaction.atomic():
            subscriptions.choose(gm, muted_in_app=sorted(others), muted_by_email=sorted(ticked))
            Webhook.objects.update(muted=sorted(others))
            have_one_of_everything(gm, player, ada)
            emails = map(worded, Dispatch.objects.filter(member=gm))
            wanted = sorted(words for words, topics in LINES.items() if topics & ticked)
            assert heard(alerts(gm)) == wanted
            assert heard(posts(gm)) == sorted(set(wanted) - NEVER_POSTED)
            assert heard(emails) == sorted(w for w, topics in LINES.items() if topics & others)
            transaction.set_rollback(True)
