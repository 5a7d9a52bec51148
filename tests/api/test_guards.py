"""The API has the pages' guards, but is not asked questions."""

import pytest

from campaigns.services.campaign.founding import change_ruleset
from tests.api.conftest import refusal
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
