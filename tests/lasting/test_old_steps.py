"""Steps in the log that could not be entered today."""

import pytest
from django.urls import reverse

from campaigns.services.history.verifying import verify
from rules import storage
from rules.quantities.fields import FROM_STORAGE
from rules.steps import read_step
from tests.engine.playing import Game
from tests.support.table import act, board, pains, skip
from tests.urls.doors import readable_by


@pytest.mark.parametrize(("delay", "seals"), [("1d4 hours 30 min", 0), ("1d4 hours or so", 1)])
def test_an_old_step_is_read_as_it_was_played_or_else_seals_and_breaks_no_page(
    gm, ada, cast, client_for, monkeypatch, delay, seals
):
    fever = act(gm, "disease", who=ada, pain=2, healing="9d", delay="1d 4 hours 30 min")
    skip(gm, "1h")
    logged = gm.campaign.actions.filter(key=fever)
    logged.update(steps=[logged.get().steps[0] | {"delay": delay}])
    monkeypatch.setattr(storage, "RULES_VERSION", storage.RULES_VERSION + 1)

    board(gm)

    assert gm.campaign.checkpoints.filter(sealed=True).count() == seals
    own = [reverse(name, args=[gm.campaign_id, fever]) for name in ("entry", "undo", "amend")]
    others = [door.path(cast) for door in readable_by("gm") if door.in_a_campaign]
    client = client_for(gm)
    assert [path for path in own + others if client.get(path).status_code >= 400] == []
    skip(gm, "2d")
    assert 2 in pains(gm, ada)
    assert verify(gm.campaign_id) == []


@pytest.mark.parametrize(
    "fields",
    [{"do": "set", "who": "ada", "max_dp": 20}, {"do": "house_rules", "standard_healing": 1200}],
)
def test_another_rulesets_setting_still_leaves_its_line_and_changes_nothing(fields):
    game, step = Game("totte"), read_step("totte", fields, FROM_STORAGE)
    before = game.state
    game.sim().perform(step)
    assert (len(game.events), game.state, step.stored()) == (1, before, fields)
