"""The API has the pages' guards, and their questions for a caller who wants them."""

import pytest

from campaigns.services.campaign.founding import change_ruleset
from tests.api.conftest import refusal
from tests.fights.helpers import arm
from tests.support.table import add, body, now, skip


@pytest.fixture
def hurt(gm, ada, bot):
    change_ruleset(gm, "damage-points")
    bot.act("wound", who=ada, kind="closed", points=15)
    skip(gm, "1h")
    return ada


@pytest.mark.parametrize("earlier", [0, 60])
@pytest.mark.parametrize("also", [{}, {"npc": True}])
def test_scores_that_would_kill_a_player_character_are_refused(gm, bot, hurt, earlier, also):
    step = {"do": "set", "who": hurt, "max_dp": 4, "at": now(gm) - earlier, **also}
    response = bot.post("/actions", step)
    assert refusal(response) == (422, None)
    assert "That would kill Ada at once" in response.text
    assert body(gm, hurt).alive


def test_scores_may_kill_an_npc(gm, bot, hurt):
    goblin = add(gm, "Goblin", npc=True)
    bot.act("wound", who=goblin, kind="closed", points=15)
    bot.act("set", who=goblin, max_dp=4)
    assert not body(gm, goblin).alive


def test_a_killing_blow_is_not_asked_about(gm, bot, hurt):
    bot.act("wound", who=hurt, kind="closed", points=40)
    assert not body(gm, hurt).alive


@pytest.mark.parametrize(
    ("earlier", "question"), [(0, "This may kill Ada."), (60, "Ada would be dead by now.")]
)
def test_a_caller_who_wants_to_is_asked_before_a_killing_blow(gm, bot, hurt, earlier, question):
    step = {"do": "wound", "who": hurt, "kind": "closed", "points": 40, "at": now(gm) - earlier}
    asked = bot.post("/actions?confirmed=", step, key="once")
    assert refusal(asked) == (428, "confirmed")
    assert asked.json()["errors"][0]["message"] == question
    confirming = f"/actions?confirmed={asked.json()['stamp']}"
    assert bot.post(confirming, step | {"points": 41}).status_code == 428
    assert body(gm, hurt).alive
    assert bot.post(confirming, step, key="once").status_code == 200
    assert not body(gm, hurt).alive


def test_a_saved_attack_is_asked_about_likewise(gm, bot, hurt):
    goblin = add(gm, "Goblin", npc=True)
    blow = {"by": goblin, "attack": arm(gm, goblin, kind="closed", points=40), "targets": [hurt]}
    stamp = bot.post("/fight/blows?confirmed=", blow).json()["stamp"]
    assert body(gm, hurt).alive
    bot.post(f"/fight/blows?confirmed={stamp}", blow)
    assert not body(gm, hurt).alive


def test_backdated_scores_that_kill_only_later_are_always_asked_about(gm, bot, hurt):
    bot.act("wound", who=hurt, kind="closed", points=3)
    step = {"do": "set", "who": hurt, "max_dp": 8, "at": 60}
    asked = bot.post("/actions", step)
    assert refusal(asked) == (428, "confirmed")
    assert body(gm, hurt).alive
    bot.post(f"/actions?confirmed={asked.json()['stamp']}", step)
    assert not body(gm, hurt).alive
