"""Campaigns that fall due together share their queries, and nothing else."""

from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.models import Alert, Campaign
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.clock import batches, controls, running
from campaigns.services.clock.batches import settle_together
from campaigns.services.history.verifying import verify
from campaigns.timekeeping.pace import RealTime
from rules import storage
from rules.quantities.durations import HOUR
from tests.support.table import act, add, now

pytestmark = pytest.mark.both_databases


@pytest.fixture
def tables(gm):
    """The GMs of three campaigns, each with a bleeding NPC in the cold, an hour overdue."""
    members = [found_campaign(gm.user, Campaign(name=name)) for name in "abc"]
    for member in members:
        who = add(member, "Ox", npc=True)
        act(member, "wound", who=who, kind="open", pain=0)
        act(member, "expose", who=who, type="frostbite", strength=3)
        controls.set_pace(member, RealTime(HOUR), start=True)
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        yield members


@pytest.fixture
def transactions(monkeypatch):
    """How many campaigns each transaction saved."""
    sizes, save = [], batches.save_together
    monkeypatch.setattr(
        batches, "save_together", lambda all_: sizes.append(len(all_)) or save(all_)
    )
    return sizes


def ids(members):
    return [member.campaign_id for member in members]


def test_they_are_settled_with_one_statement_for_each_table(tables):
    with CaptureQueriesContext(connection) as queries:
        assert settle_together(ids(tables)) == []
    statements = [each["sql"].split()[0] for each in queries]
    assert (statements.count("SELECT"), statements.count("INSERT")) == (2, 3)
    for member in tables:
        assert now(member) >= HOUR
        assert member.campaign.journal.filter(kind="worsened").count() == 1
        assert member.campaign.rolls.count() == 1
        assert verify(member.campaign_id) == []


def test_a_transaction_ends_after_a_slice_of_work(tables, transactions, monkeypatch):
    monkeypatch.setattr(running, "SLICE", 2)
    assert settle_together(ids(tables)) == ids(tables[2:])
    assert transactions == [1, 1]


def test_a_transaction_ends_with_the_first_that_has_news(tables, transactions):
    Campaign.objects.filter(name="a").update(visited_at=timezone.now() - timedelta(days=30))
    assert settle_together(ids(tables)) == []
    assert transactions == [1, 2]
    assert Alert.objects.get().member == tables[0]


def test_a_fault_leaves_them_all_to_be_settled_singly(tables):
    Campaign.objects.filter(name="c").update(state='{"version": 99}')
    assert settle_together(ids(tables)) == ids(tables)
    assert [now(member) for member in tables[:2]] == [0, 0]


def test_one_that_needs_an_upgrade_is_left_out(tables):
    state = storage.load(tables[0].campaign.state)
    state.version -= 1
    Campaign.objects.filter(name="a").update(state=storage.dump(state))
    assert settle_together(ids(tables)) == ids(tables[:1])
    assert now(tables[1]) >= HOUR
