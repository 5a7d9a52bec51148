"""Planning ahead changes nothing but when the GM has to be there."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.common.plans import Plans
from rules.events import Kind
from rules.forecast import foresee
from rules.forecast.odds import fate_of
from rules.forecast.runs import forecast
from rules.quantities.durations import DAY
from rules.rulesets import RULESETS
from rules.storage import copy_of
from tests.engine.playing import Game
from tests.support.steps import CAST, plays, quick

ADA = CAST[0]


def story_of(game):
    party = copy_of(game.campaign_state.live[0])
    assert Plans.of(party).plans == []
    told = [replace(event, plan="") for event in game.events if event.kind is not Kind.PLAN]
    return party, told, game.dice.made


@pytest.mark.parametrize("ruleset", RULESETS)
@quick
@given(data=st.data())
def test_any_story_planned_ahead_goes_as_it_does_entered_on_time(ruleset, data):
    steps = RULESETS[ruleset].steps
    without = {"cancel", *(do for do, step in steps.items() if not step.can_be_planned)}
    play = data.draw(plays(ruleset, without=frozenset(without)))
    for _, step in play:
        step.pop("strain", None)  # by the rules, a plan alone passes over who has met a disease
    on_time, planned, second = Game(ruleset), Game(ruleset), 1
    on_time.wait(second)
    on_time.play(play)
    for wait, step in play:
        second += wait
        if _is_well_formed(ruleset, step):
            planned.do("plan", id=f"for-{step['id']}", steps=[step], **{"in": second})
    planned.wait(second)
    for game in (on_time, planned):
        game.wait(DAY)
    assert story_of(planned) == story_of(on_time)


def _is_well_formed(ruleset, step):
    return Game(ruleset).attempt({"do": "plan", "in": 1, "steps": [step]})


def test_a_repeat_by_chance_is_forecast_with_fair_dice():
    game = Game()
    death = {"do": "wound", "who": ADA, "kind": "closed", "pain": 6}
    game.do("plan", every="1d", times=3, chance_each=10, steps=[death], **{"in": "1d"})
    party = game.campaign_state.live[0]
    assert fate_of(forecast(party, [ADA], 4 * DAY), ADA).dead.chance == pytest.approx(
        1 - 0.9**3, abs=0.04
    )
    assert foresee(party, 4 * DAY).stops == []


def test_no_death_is_certain_that_a_plan_may_avert_by_chance():
    game = Game()
    game.do("wound", who=ADA, id="cut", kind="open", pain=2)
    assert foresee(game.campaign_state.live[0], DAY).stops
    rescue = {"do": "remove", "who": ADA, "target": "cut"}
    game.do("plan", chance=50, steps=[rescue], **{"in": "1m"})
    assert foresee(game.campaign_state.live[0], DAY).stops == []
