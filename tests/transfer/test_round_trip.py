import json
from contextlib import suppress

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Campaign, SealReason
from campaigns.services.actions import acting
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.characters import parties
from campaigns.services.clock import controls
from campaigns.services.errors import Refusal
from campaigns.services.history import changes, corrections
from campaigns.services.history.verifying import verify
from campaigns.sheets.history.seals import why_sealed
from campaigns.timekeeping.pace import RealTime
from campaigns.transfer import importing, layout
from campaigns.transfer.exporting import export_campaign
from rules import storage
from rules.rulesets import RULESETS
from rules.steps import read_step
from tests.support.properties import examples, isolated
from tests.support.steps import CAST, plays
from tests.support.table import act, add, board, campaign_state, skip
from tests.transfer.conftest import assert_alike, file_of, moved

pytestmark = pytest.mark.both_databases


def enter(gm, step):
    if step["do"] == "split":
        parties.split(gm, step["members"], f"Scouts {gm.campaign.parties.count()}")
    elif step["do"] == "merge":
        parties.join(gm, campaign_state(gm).live[0].id, campaign_state(gm).live[-1].id)
    else:
        acting.act(gm, ActionDraft([read_step(gm.campaign.ruleset, step)], step["id"]))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_play_comes_back_with_the_same_state_and_journal(outsider, ruleset):
    @examples(7)
    @given(plays(ruleset, without={"arrive", "skip"}), st.sets(st.integers(0, 24), max_size=3))
    @isolated()
    def round_trip(play, regrets):
        gm = found_campaign(outsider, Campaign(name="Any", ruleset=ruleset, seed="fixed"))
        keys = {name: add(gm, name, key=name) for name in CAST}
        for wait, step in play:
            cast = {name: keys[step[name]] for name in ("who", "healer") if name in step}
            cast |= {"members": [keys[step["members"][0]]]} if "members" in step else {}
            with suppress(Refusal):
                skip(gm, f"{wait}s")
            with suppress(Refusal):
                enter(gm, step | cast)
        for number in regrets:
            with suppress(Refusal):
                corrections.commit(gm, changes.undoing(f"step{number}"))
        assert_alike(moved(gm), gm)

    round_trip()


def test_a_copy_exports_the_very_same_file(veteran):
    file, again = file_of(veteran), file_of(moved(veteran))

    # A replay records the actions' dice once more among the clock's.
    assert file.pop("rolls").items() <= again.pop("rolls").items()
    assert again == file
    assert any(each["undone"] for each in file["actions"])
    assert any(each["dormant"] for each in file["actions"])
    assert any("struck" in each for each in file["journal"])
    assert [each["name"] for each in file["catalogs"]["poison"]] == ["Bog gall"]


def test_a_copy_is_paused_unassigned_and_has_new_dice(gm, ada, outsider, client_for):
    controls.set_pace(gm, RealTime(3600), start=True)
    file = client_for(gm).get(reverse("campaign_file", args=[gm.campaign_id]))
    assert file["Content-Disposition"] == 'attachment; filename="the-long-pass.json"'
    assert gm.campaign.seed not in file.text
    assert "@" not in file.text

    upload = {"file": SimpleUploadedFile("a.json", file.content)}
    client_for(outsider).post(reverse("import_campaign"), upload)

    copy = outsider.memberships.get()
    assert (copy.is_the_gm, copy.campaign.memberships.count()) == (True, 1)
    assert copy.campaign.seed != gm.campaign.seed
    assert copy.campaign.characters.get().player is None
    assert (board(copy).clock.status, copy.campaign.due_at) == ("paused", None)


def test_a_copys_past_can_still_be_corrected(veteran):
    copy = moved(veteran)
    supply = copy.campaign.actions.get(do="supply").key
    for gm in (veteran, copy):
        corrections.commit(gm, changes.undoing(supply))
    assert_alike(copy, veteran)


def test_no_roll_of_an_undone_future_is_in_the_file(gm, ada, bo):
    act(gm, "disease", who=ada, pain=1, healing="30d", contagion=1)
    skip(gm, "5d", key="ahead")
    cut = act(gm, "wound", who=bo, kind="closed", strength=4)

    def rolls():
        file = file_of(gm)
        return [*file["rolls"], *(name for each in file["actions"] for name in each["rolls"])]

    assert len(rolls()) > 1
    for key in (cut, "ahead"):
        corrections.commit(gm, changes.undoing(key))
    assert rolls() == []
    assert_alike(moved(gm), gm)


def assert_sealed(gm):
    with pytest.raises(Refusal, match="can no longer be corrected"):
        corrections.commit(gm, changes.undoing(gm.campaign.actions.get(do="supply").key))
    skip(gm, "1h")
    corrections.commit(gm, changes.undoing(act(gm, "note")))
    assert verify(gm.campaign_id) == []


def test_a_seal_travels_with_the_journal_before_it(veteran, monkeypatch):
    monkeypatch.setattr("campaigns.services.history.upgrading.LONGEST_REPLAY", 0)
    monkeypatch.setattr(storage, "RULES_VERSION", storage.RULES_VERSION + 1)
    skip(veteran, "2h")
    after_the_seal = act(veteran, "note")

    copy = moved(veteran)

    assert_alike(copy, veteran)
    corrections.commit(copy, changes.undoing(after_the_seal))
    assert_sealed(copy)


def test_a_file_of_older_rules_keeps_what_happened(veteran, monkeypatch):
    data = export_campaign(veteran)
    monkeypatch.setattr(storage, "RULES_VERSION", storage.RULES_VERSION + 1)
    monkeypatch.setattr("rules.pain.attack.Attack.resolve", lambda *_: (5, []))

    copy = importing.import_campaign(veteran.user, data)

    assert campaign_state(copy).parties == campaign_state(veteran).parties
    assert_sealed(copy)


def test_a_history_too_long_to_replay_comes_in_sealed(veteran, monkeypatch):
    monkeypatch.setattr(importing, "LONGEST_REPLAY", 100)
    copy = moved(veteran)
    assert why_sealed(copy.campaign) == why_sealed(moved(copy).campaign) == SealReason.TOO_LONG
    assert copy.alerts.get().facts == [{"code": "sealed", "because": "too_long"}]
    assert_alike(copy, veteran)
    assert_sealed(copy)


def test_a_campaign_over_the_limit_sheds_its_routine_detail_or_says_so(gm, ada, monkeypatch):
    act(gm, "supply", food=99)
    act(gm, "expose", who=add(gm, "Yak", npc=True), type="frostbite", strength=2)
    skip(gm, "10d")
    monkeypatch.setattr(layout, "MOST_BYTES", len(export_campaign(gm)) - 1)

    copy = moved(gm)
    assert_alike(copy, gm)
    assert_sealed(copy)
    assert why_sealed(copy.campaign) == SealReason.TOO_LARGE

    monkeypatch.setattr(layout, "MOST_BYTES", 100)
    with pytest.raises(Refusal, match="larger than"):
        export_campaign(gm)


def test_catching_up_for_a_merge_counts_toward_the_length_of_a_replay(gm, ada, monkeypatch):
    yak = add(gm, "Yak", npc=True)
    act(gm, "expose", who=yak, type="frostbite", strength=1)
    scouts = parties.split(gm, [yak], "Scouts")
    skip(gm, "20d")
    skip(gm, "20d", scouts, key="wait")
    parties.join(gm, campaign_state(gm).live[0].id, scouts)
    file = file_of(gm)
    file["actions"] = [each for each in file["actions"] if each["key"] != "wait"]
    monkeypatch.setattr(importing, "LONGEST_REPLAY", 500)

    copy = importing.import_campaign(gm.user, json.dumps(file).encode())

    assert copy.campaign.checkpoints.get().sealed
