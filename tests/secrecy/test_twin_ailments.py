"""Twins in which something is wrong with a character, and the secret is what it will come to."""

import re

from campaigns.services.clock import controls
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.secrecy.plots import ROT, cut, infect
from tests.support.table import act, card, skip

LORE = {"symptoms": "A dry cough."}


def test_two_undiagnosed_ailments_that_feel_alike_look_alike(twins, gm, ada, bo):
    def story(twin):
        felt = {"key": ROT, "pain": 2, "delay": "1h"}
        if twin.secret:
            lore = LORE | {"severe_symptoms": "Fits.", "antidote": "Milk"}
            act(gm, "poison", who=ada, name="Bane", lore=lore, progression="5h", **felt)
        else:
            infect(gm, ada, lore=LORE, contagion=50, **felt)
        twin.glance()
        controls.set_pace(gm, RealTime(HOUR), start=True)
        twin.wait(hours=2)
        twin.search()
        act(gm, "treat", who=ada, target=ROT, healer=bo)
        twin.wait(minutes=5)

    twins.assert_alike(story)
    assert any("A dry cough." in text for text in twins.seen.values())


def test_an_ailments_id_does_not_show_whether_it_was_caught_from_someone(gm, player, ada, bo):
    infect(gm, bo, delay="0", contagion=100)
    skip(gm, "1d")
    act(gm, "poison", who=ada, pain=1)
    ids = [condition.id for condition in card(player, ada).conditions]
    assert [bool(re.fullmatch("[0-9a-f]{12}", each)) for each in ids] == [True, True]


def test_a_treatment_does_not_show_how_it_will_end(twins, gm, ada, bo):
    def story(twin):
        act(gm, "treat", who=ada, target=cut(gm, ada), healer=bo, success=twin.secret)
        controls.set_pace(gm, RealTime(HOUR), start=True)
        twin.wait(minutes=19)
        twin.look()

    twins.assert_alike(story)


def test_a_hold_for_a_secret_reason_looks_like_a_pause(twins, gm, ada):
    def story(twin):
        infect(gm, ada, pain=3, delay="0", progression="2h" if twin.secret else None)
        controls.set_pace(gm, RealTime(HOUR), start=True)
        twin.wait(seconds=2 * HOUR - 1)
        if not twin.secret:
            controls.pause(gm)
        twin.wait(seconds=1)
        assert gm.campaign.parties.get().held == twin.secret
        twin.look()

    twins.assert_alike(story)


def test_a_skip_cut_short_for_a_secret_reason_looks_like_a_shorter_skip(twins, gm, ada):
    def story(twin):
        infect(gm, ada, pain=3, delay="0", progression="2h" if twin.secret else None)
        skip(gm, "3d" if twin.secret else "1h 59m 59s")
        twin.glance()

    twins.assert_alike(story)


def test_the_note_on_a_secret_poison_is_not_told_with_the_fall_that_it_causes(twins, gm, ada):
    def story(twin):
        act(gm, "poison", who=ada, pain=5, note="The innkeeper did it." * twin.secret)
        twin.glance()

    twins.assert_alike(story)


def test_a_closed_party_keeps_one_players_troubles_from_another(twins, gm, campaign, bo):
    campaign.open_party = False
    campaign.save(update_fields=["open_party"])

    def story(twin):
        controls.set_pace(gm, RealTime(HOUR), start=True)
        if twin.secret:
            act(gm, "set", who=bo, healing=2)
            cut(gm, bo)
            infect(gm, bo, delay="30m", diagnosed=True)
        twin.wait(hours=1)
        twin.look()

    twins.assert_alike(story)
