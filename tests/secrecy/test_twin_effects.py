"""Twins in which the secret is an effect, or what one is."""

import pytest

from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.clock import controls
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.secrecy.plots import ROT, undo, wound
from tests.support.table import act

STAGES = [{"says": "Luck sours", "level": 1}, {"says": "Luck fails", "level": 2}]


@pytest.mark.parametrize("ruleset", ["totte", "hit-points"])
def test_an_effect_that_only_the_gms_know_of_leaves_no_trace(twins, gm, player, ada, ruleset):
    change_ruleset(gm, ruleset)
    player.campaign.refresh_from_db()

    def story(twin):
        wound(gm, ada)
        controls.set_pace(gm, RealTime(HOUR), start=True)
        if twin.secret:
            terms = {"stages": STAGES, "every": "40m", "lasts": "1d", "known_to": "gm"}
            act(gm, "effect", who=ada, key=ROT, name="Evil eye", note="The hag", **terms)
        twin.glance()
        act(gm, "effect", who=ada, name="Venom", save=18, roll=2, every="1d", key="venom")
        twin.wait(hours=1)
        if twin.secret:
            act(gm, "renew", who=ada, target=ROT)
            undo(gm, act(gm, "ease", who=ada, target=ROT))
        twin.search()

    twins.assert_alike(story)


def test_two_undiagnosed_effects_that_feel_alike_look_alike(twins, gm, ada):
    def story(twin):
        felt = {"key": ROT, "diagnosed": False, "delay": "30m", "lore": {"symptoms": "Chills."}}
        if twin.secret:
            stages = [{"says": "Wasting", "level": 1}, {"level": 1}, {"level": 6}]
            act(gm, "effect", who=ada, name="Curse", stages=stages, every="70m", **felt)
        else:
            act(gm, "effect", who=ada, name="Chill", level=1, lasts="3d", known_to="party", **felt)
        twin.glance()
        controls.set_pace(gm, RealTime(HOUR), start=True)
        twin.wait(hours=2)
        twin.look()

    twins.assert_alike(story)
    assert any("Chills." in text for text in twins.seen.values())


def test_what_its_bearer_alone_knows_of_is_kept_from_the_party(twins, gm, bo):
    def story(twin):
        if twin.secret:
            act(
                gm,
                "effect",
                who=bo,
                name="Charm",
                says="Loves the duke",
                lasts="1h",
                tone="neither",
            )
        twin.look()

    twins.assert_alike(story)
