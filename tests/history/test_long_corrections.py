"""A long correction is written in slices that nobody sees, and then shown all at once."""

from itertools import count

import pytest

from campaigns.models import Campaign, JournalEntry, Membership, RollBatch
from campaigns.services.campaign.purging import purge_campaign
from campaigns.services.clock import controls
from campaigns.services.errors import CatchingUp
from campaigns.services.history import corrections, editions
from campaigns.services.history.changes import backdating, redoing, undoing
from campaigns.services.history.corrections import commit
from campaigns.services.history.verifying import verify
from campaigns.services.site import slices
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from tests.jobs.test_sharing_the_site import elsewhere
from tests.support.table import act, draft, journal, skip


class Killed(BaseException):
    pass


@pytest.fixture
def bruise(gm, ada, monkeypatch):
    """An early wound, followed by more lines and rolls than go into one transaction."""
    monkeypatch.setattr(slices, "ROWS_A_SLICE", 3)
    controls.change_settings(gm, safety_stop=False)
    key = act(gm, "wound", who=ada, kind="closed", pain=2)
    act(gm, "treat", who=ada, target=key, healer=ada)
    act(gm, "expose", who=ada, type="frostbite", strength=2)
    for _ in range(2):
        skip(gm, "3h")
    return key


def before_each_slice(monkeypatch, do):
    giving_way, numbers = slices.giving_way, count()

    def watched():
        do(next(numbers))
        return giving_way()

    for module in (editions, slices):
        monkeypatch.setattr(module, "giving_way", watched)


def history(gm):
    campaign = Campaign.objects.get(pk=gm.campaign_id)
    lines = campaign.journal.order_by("at", "entry", "id").values_list("event", "run", "struck")
    rolls = [batch.results for batch in campaign.rolls.order_by("pk")]
    return campaign.state, campaign.size, campaign.rolls_recorded, list(lines), rolls


def left_over():
    return any(
        model.all_editions.count() != model.objects.filter(dropped_in=None).count()
        for model in (JournalEntry, RollBatch)
    )


def test_it_comes_out_as_it_would_in_one_transaction(gm, ada, bruise, monkeypatch):
    data = export_campaign(gm)
    sliced, whole = (import_campaign(gm.user, data) for _ in range(2))
    for plan in (undoing(bruise), redoing(bruise), backdating(draft(gm, "drink", who=ada), 0)):
        for copy, rows in ((sliced, 2), (whole, 300)):
            monkeypatch.setattr(slices, "ROWS_A_SLICE", rows)
            commit(copy, plan)
        assert history(sliced) == history(whole)
        assert not left_over()
    assert Campaign.objects.get(edition__gt=0) == sliced.campaign
    assert verify(sliced.campaign_id) == []


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_between_slices_others_can_write_and_see_the_old_history_or_the_new(
    gm, bruise, monkeypatch
):
    old, seen = history(gm), []

    def write_and_read():
        Campaign.objects.filter(pk=gm.campaign_id).update(name="The Salt Road")
        return history(gm)

    before_each_slice(monkeypatch, lambda number: seen.append(elsewhere(write_and_read)))
    commit(gm, undoing(bruise))
    new, switch = history(gm), seen.count(old)
    assert seen == [old] * switch + [new] * (len(seen) - switch)
    assert 4 < switch < len(seen)
    assert verify(gm.campaign_id) == []


@pytest.mark.parametrize("moment", ["marking", "adding", "clearing"])
@pytest.mark.parametrize("afterwards", ["another correction", "the purge"])
def test_a_kill_loses_nothing_and_what_it_leaves_is_cleared_away(
    gm, ada, bruise, moment, afterwards
):
    old, last_id = journal(gm), JournalEntry.objects.latest("pk").pk
    has_come = {
        "marking": JournalEntry.all_editions.exclude(dropped_in=None),
        "adding": JournalEntry.all_editions.filter(pk__gt=last_id),
        "clearing": Campaign.objects.filter(edition__gt=0),
    }[moment]

    def kill(number):
        if has_come.exists():
            raise Killed

    with pytest.MonkeyPatch.context() as patch:
        before_each_slice(patch, kill)
        with pytest.raises(Killed):
            commit(gm, undoing(bruise))
    assert (journal(gm) == old) == (moment != "clearing")
    assert left_over()
    assert verify(gm.campaign_id) == []
    if afterwards == "the purge":
        act(gm, "drink", who=ada)
        editions.clear_away()
    else:
        commit(gm, backdating(draft(gm, "drink", who=ada), 0))
    assert not left_over()
    assert verify(gm.campaign_id) == []


def test_an_action_entered_meanwhile_is_kept(gm, ada, bruise, monkeypatch):
    def interrupt(number):
        if number == 5:
            act(Membership.objects.get(pk=gm.pk), "wound", who=ada, kind="closed", pain=1, key="x")

    before_each_slice(monkeypatch, interrupt)
    commit(gm, undoing(bruise))
    assert gm.campaign.journal.filter(action="x", struck="").count() == 1
    assert gm.campaign.actions.get(key=bruise).undone
    assert not left_over()
    assert verify(gm.campaign_id) == []


def test_one_that_is_overtaken_every_time_changes_nothing(gm, ada, bruise, monkeypatch):
    write_ahead = corrections.Rewrite.write_ahead

    def overtaken(rewrite):
        write_ahead(rewrite)
        act(gm, "drink", who=ada)

    monkeypatch.setattr(corrections.Rewrite, "write_ahead", overtaken)
    with pytest.raises(CatchingUp):
        commit(gm, undoing(bruise))
    assert not gm.campaign.actions.get(key=bruise).undone
    assert not left_over()
    assert verify(gm.campaign_id) == []


def test_the_purge_leaves_a_draft_that_is_under_way(gm, bruise, monkeypatch):
    giving_way = editions.giving_way
    monkeypatch.setattr(editions, "giving_way", lambda: editions.clear_away() or giving_way())
    commit(gm, undoing(bruise))
    assert verify(gm.campaign_id) == []


def test_a_purged_campaign_takes_its_unseen_rows_along_in_slices(gm, bruise, monkeypatch):
    JournalEntry.all_editions.update(added_in=99)
    left = []
    before_each_slice(monkeypatch, lambda number: left.append(JournalEntry.all_editions.count()))
    purge_campaign(gm.campaign)
    assert len(set(left)) > 2


def test_a_slice_ends_early_when_its_rows_are_large():
    sizes = [10, slices.BYTES_A_SLICE, 10, 10]
    assert list(slices.sliced(enumerate(sizes))) == [[0, 1], [2, 3]]


def test_an_index_alone_tells_which_lines_are_shown(gm, bruise):
    told = gm.campaign.journal.filter(run_length=0).order_by("-at", "-entry", "-id").values("id")
    for rows in (told, told.filter(party="camp")):
        assert "COVERING INDEX journal_o" in rows.explain()
        assert "TEMP B-TREE" not in rows.explain()
