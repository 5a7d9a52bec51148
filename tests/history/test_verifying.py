"""`verify` notices any damage to the record, and nothing else."""

import zlib

import pytest
from django.db.models import F

from campaigns.services.characters import parties
from campaigns.services.clock import controls
from campaigns.services.history.changes import undoing
from campaigns.services.history.corrections import commit
from campaigns.services.history.verifying import verify
from rules import storage
from rules.events import Audience
from rules.pain.orders import Orders
from tests.support.table import act, skip


@pytest.fixture
def played(gm, ada, bo, monkeypatch):
    """Two parties at different times, with routine runs, checkpoints and a hidden, struck line."""
    monkeypatch.setattr("campaigns.services.storing.WORK_PER_CHECKPOINT", 90)
    monkeypatch.setattr("campaigns.services.clock.running.SLICE", 15)
    controls.change_settings(gm, safety_stop=False)
    act(gm, "wound", who=ada, kind="closed", pain=2, key="bruise")
    slip = act(gm, "wound", who=bo, kind="closed", pain=1)
    act(gm, "treat", who=bo, target=slip, healer=ada, key="stitches")
    commit(gm, undoing(slip, hide=True))
    act(gm, "note", audience="gm", key="secret")
    commit(gm, undoing(act(gm, "note", audience="gm")))
    scouts = parties.split(gm, [bo], "Scouts")
    act(gm, "expose", who=bo, type="frostbite", strength=2)
    skip(gm, "12h", scouts)
    skip(gm, "2h")
    for who in (ada, bo, ada):
        act(gm, "drink", who=who)
    assert gm.campaign.journal.filter(run_length__gt=0).count() > 1
    assert verify(gm.campaign_id) == []
    return gm.campaign


JOURNAL_DAMAGE = {
    "deleted": lambda rows: rows.all().delete(),
    "without its runs": lambda rows: rows.filter(run_length__gt=0).delete(),
    "miscounted": lambda rows: rows.filter(run_length__gt=0).update(run_length=F("run_length") + 1),
    "shown more widely": lambda rows: rows.filter(action="secret").update(audience=Audience.PARTY),
    "struck and shown": lambda rows: rows.exclude(struck="").update(audience=Audience.PARTY),
    "struck for no cause": lambda rows: rows.filter(action="bruise").update(struck="undone"),
    "without a struck line": lambda rows: rows.exclude(struck="").last().delete(),
    "no longer struck": lambda rows: rows.update(struck=""),
    "at another time": lambda rows: rows.filter(action="bruise").update(at=5),
    "unreadable": lambda rows: rows.filter(action="bruise").update(event="{"),
}


@pytest.mark.parametrize("damage", JOURNAL_DAMAGE)
def test_a_damaged_journal_is_noticed(played, damage):
    JOURNAL_DAMAGE[damage](played.journal)
    assert verify(played.pk) == ["the journal"]


def test_every_checkpoint_is_checked(played):
    assert played.checkpoints.count() > 3
    for checkpoint in played.checkpoints.all():
        campaign_state = storage.load(checkpoint.state)
        Orders.of(campaign_state.live[-1]).next_look = 7
        changed = zlib.compress(storage.dump(campaign_state).encode())
        for damage in (changed, zlib.compress(b"{"), b"{"):
            played.checkpoints.filter(pk=checkpoint.pk).update(packed_state=damage)
            assert verify(played.pk) == [f"checkpoint {checkpoint.number}"]
        checkpoint.save()


def test_the_wording_of_a_refusal_does_not_matter_but_dormancy_does(played):
    stitches = played.actions.filter(key="stitches")
    stitches.update(dormant="As another release put it.")
    assert verify(played.pk) == []
    stitches.update(dormant="")
    assert "which actions are dormant" in verify(played.pk)
