"""Retired characters are packed away: play does not pay for them, and they come back whole."""

import json

import pytest

from campaigns.models import Campaign
from campaigns.services.characters import parties
from campaigns.services.errors import Refusal
from campaigns.services.history.changes import undoing
from campaigns.services.history.corrections import commit
from campaigns.services.history.verifying import verify
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from rules import retirees, storage
from rules.quantities.dice import Dice
from rules.simulation import Simulation
from rules.steps import read_step
from tests.conftest import client_for
from tests.support.table import act, add, body, campaign_state, skip


@pytest.fixture
def bandits(gm, ada, monkeypatch):
    """Five who have retired, in batches of two. The first is hidden."""
    monkeypatch.setattr(retirees, "BATCH_SIZE", 2)
    keys = [add(gm, "Bandit", npc=True, hidden=not n, healing=n) for n in range(5)]
    for who in keys:
        act(gm, "retire", who=who)
    return keys


def retired(gm):
    return campaign_state(gm).live[0].retired


def test_each_adds_a_few_dozen_bytes_to_the_state():
    state = storage.first_state("camp", "totte")
    empty, sim = len(storage.dump(state)), Simulation(state.live[0], Dice("seed"))
    for number in range(100):
        who = f"{number * 7**13:012x}"[-12:]
        sim.perform(read_step("totte", {"do": "arrive", "who": who, "scores": {"npc": True}}))
        sim.perform(read_step("totte", {"do": "retire", "who": who}))
    assert len(storage.dump(state)) - empty < 100 * 40
    assert len(storage.spell_out(state)) > 100 * 1000


def test_play_and_its_pages_unpack_nobody(gm, ada, player, bandits, monkeypatch):
    monkeypatch.setattr("campaigns.services.storing.WORK_PER_CHECKPOINT", 1)
    act(gm, "drink", who=ada)  # so that the undo below need not replay the retirements
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(retirees, "bodies_decoder", lambda ruleset: pytest.fail("unpacked"))
        commit(gm, undoing(act(gm, "wound", who=add(gm, "Cy"), kind="closed", pain=1)))
        skip(gm, "1d")
        for member in (gm, player):
            assert client_for(member).get(f"/c/{gm.campaign_id}/").status_code == 200
        assert campaign_state(gm).hidden == {bandits[0]}


def test_any_of_them_comes_back_as_they_left(gm, bandits):
    for number in (2, 3, 0):
        last = act(gm, "return", who=bandits[number])
        assert body(gm, bandits[number]).scores.healing == number
    assert list(retired(gm)) == [bandits[1], bandits[4]]
    commit(gm, undoing(last))
    assert list(retired(gm)) == [bandits[0], bandits[1], bandits[4]]
    assert verify(gm.campaign_id) == []


def test_those_of_a_party_that_joins_another_go_with_it(gm, bo, bandits):
    cy = add(gm, "Cy")
    scouts = parties.split(gm, [bo, cy], "Scouts")
    act(gm, "retire", who=cy)
    parties.join(gm, campaign_state(gm).live[0].id, scouts)
    assert list(retired(gm)) == [*bandits, cy]
    act(gm, "return", who=cy)
    assert verify(gm.campaign_id) == []


def test_state_that_was_stored_unpacked_is_the_same_and_is_packed_by_the_next_write(
    gm, ada, bandits, monkeypatch
):
    stored = Campaign.objects.filter(pk=gm.campaign_id)
    spelled_out = storage.spell_out(campaign_state(gm))
    stored.update(state=spelled_out)
    assert verify(gm.campaign_id) == []
    monkeypatch.setattr(retirees, "BATCH_SIZE", 50)
    act(gm, "drink", who=ada)
    assert len(stored.get().state) < len(spelled_out) - 3000
    monkeypatch.setattr(retirees, "BATCH_SIZE", 3)
    assert verify(gm.campaign_id) == []


def test_verify_notices_one_who_has_changed(gm, bandits):
    state = campaign_state(gm)
    last = state.live[0].retired[bandits[-1]]
    last.set_scores({"healing": 9})
    state.live[0].retired[last.id] = last
    Campaign.objects.filter(pk=gm.campaign_id).update(state=storage.dump(state))
    assert verify(gm.campaign_id) == [f"the state of party {state.live[0].id}"]
    Campaign.objects.filter(pk=gm.campaign_id).update(state=gm.campaign.state)


def test_a_file_spells_them_out(gm, bandits):
    data = export_campaign(gm)
    [party] = json.loads(data)["state"]["parties"].values()
    assert [each["id"] for each in party["retired"].values()] == bandits
    assert retired(import_campaign(gm.user, data)) == retired(gm)


@pytest.mark.parametrize("damage", ["packed", "misfiled", "out of range"])
def test_even_a_sealed_file_has_them_checked(gm, bandits, damage):
    file = json.loads(export_campaign(gm))
    [party] = file["state"]["parties"].values()
    if damage == "packed":
        file["state"] = json.loads(storage.dump(campaign_state(gm)))
    elif damage == "misfiled":
        party["retired"]["nobody"] = party["retired"].pop(bandits[1])
    else:
        party["retired"][bandits[1]]["trail"] = [[-1, 0, 0]]
    file["seal"] = file["state"]
    with pytest.raises(Refusal, match=r"damaged \(the state\)"):
        import_campaign(gm.user, json.dumps(file).encode())
