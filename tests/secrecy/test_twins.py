"""Twin campaigns that differ only by secrets give a player the same bytes."""

import pytest

from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.characters.editing import edit_character
from campaigns.services.clock import controls
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.secrecy.plots import (
    LURKER,
    ROT,
    add_lurker,
    cold_march,
    infect,
    send_lurker_off,
    wound,
)
from tests.support.steps import rulesets
from tests.support.table import act, body, skip


def keep_secrets(gm, ada):
    add_lurker(gm)
    wound(gm, LURKER)
    if "order" in gm.campaign.rules.steps:
        act(gm, "order", who=LURKER, tends="anything")
    infect(gm, LURKER, delay="5h", contagion=100)
    infect(gm, ada, key=ROT, progression="1h", contagion=100)
    act(gm, "note", who=ada, audience="gm", note="She is being followed.")
    edit_character(gm, ada, {}, gm_notes="Heir to the throne.")


@pytest.mark.parametrize("ruleset", rulesets(quick="totte"))
def test_an_incubating_disease_and_a_hidden_npc_leave_no_trace(twins, gm, player, ada, bo, ruleset):
    change_ruleset(gm, ruleset)
    player.campaign.refresh_from_db()

    def story(twin):
        if twin.secret:
            keep_secrets(gm, ada)
        twin.look()
        act(gm, "supply", food=3, water=40)
        act(gm, "routine", blocks=cold_march(ruleset))
        if "order" in gm.campaign.rules.steps:
            act(gm, "order", who=bo, tends="wounds")
        else:
            for who in (ada, bo):  # or the first night's cold would hold the clock
                act(gm, "set", who=who, save_con=9)
        wound(gm, ada)
        skip(gm, "1d")
        for _ in range(4):
            controls.skip(gm, controls.next_event)
            twin.glance()
        controls.set_pace(gm, RealTime(HOUR), start=True)
        for _ in range(8):
            twin.wait(hours=3, minutes=7)
            if twin.secret and "poison" in gm.campaign.rules.steps:
                act(gm, "poison", who=LURKER, pain=1, delay="20m", healing="1h")
            elif twin.secret and body(gm, LURKER).alive:
                act(gm, "effect", who=LURKER, damage=0, delay="20m", lasts="1h")
            twin.glance()
        twin.search()

    twins.assert_alike(story)
    answers = [text[:3] for what, text in twins.seen.items() if what.endswith("poll")]
    assert {"200", "204"} == set(answers)
    for kind in ("emails", "posts"):
        assert any("food has run out" in text for what, text in twins.seen.items() if kind in what)


def test_revealing_a_secret_shows_at_every_door_that_tells_of_the_game(twins, gm, ada):
    def story(twin):
        if twin.secret:
            infect(gm, ada, delay="1h", progression="5h", diagnosed=True)
        twin.glance()
        skip(gm, "1h")
        twin.search()

    found = " ".join(twins.differences(story))
    for place in ("poll", "emails", "journal_csv", "dangers", "prognosis", "api:", "shared"):
        assert place in found


def test_naming_a_secret_gets_the_answer_that_naming_nothing_gets(twins, gm, ada):
    def story(twin):
        if twin.secret:
            keep_secrets(gm, ada)
            send_lurker_off(gm)
        twin.pry()

    twins.assert_alike(story)
