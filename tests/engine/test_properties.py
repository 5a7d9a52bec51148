import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import storage
from rules.events import Audience
from rules.rulesets import RULESETS
from rules.stops import advance_safely
from tests.engine.playing import Game
from tests.support.steps import CAST, PAIN_RULESETS, plays, quick

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


@quick
@given(data=st.data(), cuts=st.lists(st.floats(0, 1), max_size=3), budget=st.integers(1, 30))
def test_any_cutting_of_a_span_gives_the_same_outcome(ruleset, data, cuts, budget):
    def in_pieces(game, seconds):
        for party_state in game.campaign_state.live:
            for until in [party_state.now + int(seconds * cut) for cut in [*sorted(cuts), 1]]:
                while party_state.now < until:
                    game.sim(party_state.id).advance(until, budget)

    play = data.draw(plays(ruleset))
    assert Game(ruleset).play(play, in_pieces).outcome() == Game(ruleset).play(play).outcome()


@quick
@given(data=st.data())
def test_stored_and_reloaded_state_carries_on_identically(ruleset, data):
    def reloading(game, seconds):
        game.campaign_state = storage.load(game.state)
        game.wait(seconds)
        game.campaign_state = storage.load(game.state)

    play = data.draw(plays(ruleset))
    assert Game(ruleset).play(play, reloading).outcome() == Game(ruleset).play(play).outcome()


@quick
@given(data=st.data())
def test_waiving_every_stop_gives_the_outcome_of_having_none(ruleset, data):
    def stopping(game, seconds):
        for party_state in game.campaign_state.live:
            until, stops = party_state.now + seconds, []
            while game.campaign_state.parties[party_state.id].now < until:
                stops += advance_safely(game.sim(party_state.id), until, 500, waived=stops)

    play = data.draw(plays(ruleset))
    assert Game(ruleset).play(play, stopping).outcome() == Game(ruleset).play(play).outcome()


@quick
@given(data=st.data())
def test_a_refusal_changes_nothing_and_nothing_is_left_overdue(ruleset, data):
    game = Game(ruleset)
    for seconds, step in data.draw(plays(ruleset)):
        game.wait(seconds)
        before = game.state, len(game.events)
        if not game.attempt(step):
            assert (game.state, len(game.events)) == before
        assert all(party_state.due > party_state.now for party_state in game.campaign_state.live)


@quick
@given(data=st.data())
def test_secrets_alter_nothing_that_players_are_told(ruleset, data):
    plain, haunted = Game(ruleset), Game(ruleset)
    haunted.do("arrive", who="spy", scores={"hidden": True, "npc": True, "healing": 18})
    if ruleset in PAIN_RULESETS:
        haunted.do("order", who="spy", tends="anything")
        haunted.do("disease", who="spy", id="pox", pain=2, healing="7d", contagion=100)
        slow = {"do": "poison", "strength": 4}
    else:
        haunted.do("effect", who="spy", id="pox", level=2, lasts="7d", contagion=100)
        slow = {"do": "effect", "level": 4}
    for who in CAST:
        haunted.do(**slow, who=who, id="slow", delay="999d", diagnosed=True)
    play = data.draw(plays(ruleset))
    told = [
        [event for event in game.play(play).events if event.audience < Audience.GM]
        for game in (plain, haunted)
    ]
    assert told[0] == told[1]
