import pytest

from rules.common.marks import Marks
from rules.events import Audience, Kind
from rules.quantities.durations import DAY, HOUR, LONGEST
from rules.refusal import Refusal
from rules.stops import Peril, advance_safely
from rules.timers import NEVER
from rules.wording import Vocabulary, say_working
from tests.engine.playing import Game


def shown(game):
    return [event for event in game.events if event.audience < Audience.GM]


def test_an_undiagnosed_poison_shows_neither_its_strength_nor_its_peak():
    mild, grave = Game(), Game()
    for game, strength in ((mild, 5), (grave, 9)):
        game.do("poison", who="ada", id="cup", strength=strength, buildup="1h")
    assert shown(mild) == shown(grave) != []
    assert "strength 9" in say_working(grave.events[0].working, Vocabulary())


def test_a_hidden_healer_is_named_to_no_player():
    game = Game()
    game.do("set", who="bo", npc=True, hidden=True)
    game.do("wound", who="ada", id="bump", kind="closed", pain=2)
    game.do("treat", who="ada", target="bump", healer="bo", success=True)
    game.wait(HOUR)
    assert [(each.kind, each.healer) for each in shown(game)] == [
        (Kind.HARMED, ""),
        (Kind.EASED, ""),
    ]


def test_a_treatments_outcome_shows_only_when_it_ends():
    good, bad = Game(), Game()
    for game, roll in ((good, 8), (bad, 1)):
        game.do("wound", who="ada", id="cut", kind="open", pain=3)
        game.do("treat", who="ada", target="cut", healer="bo", roll=roll)
        game.wait(HOUR - 1)
    assert good.events == bad.events
    good.wait(1)
    bad.wait(1)
    assert good.events[-1].kind is Kind.TREATMENT_WORKED
    assert bad.events[-1].kind is Kind.TREATMENT_FAILED


def test_the_clock_holds_before_critical_on_going_down_and_before_death():
    game, stops, holds = Game(), [], []
    game.do("wound", who="ada", id="cut", kind="open", pain=3)
    while stops := advance_safely(game.sim(), DAY, NEVER, waived=stops):
        holds.append((stops[0].peril, game.sim().now))
    assert holds == [
        (Peril.CRITICAL, HOUR - 1),
        (Peril.DOWN, 2 * HOUR),
        (Peril.DEATH, 3 * HOUR - 1),
    ]


def test_an_npc_does_not_hold_the_clock():
    game = Game()
    game.do("set", who="ada", npc=True)
    game.do("wound", who="ada", kind="open", pain=3)
    assert advance_safely(game.sim(), DAY, NEVER) == []
    assert game.events[-1].kind is Kind.DIED


def test_a_death_at_onset_is_a_secret_even_when_diagnosed():
    game = Game()
    game.do("poison", who="ada", pain=6, delay="1h", diagnosed=True)
    [stop] = advance_safely(game.sim(), DAY, NEVER)
    assert (stop.peril, stop.secret) == (Peril.DEATH, True)


def test_a_budget_bounds_a_century_of_cold_and_its_marks_gather_in_one():
    game = Game()
    game.do("expose", who="ada", type="frostbite", strength=7)
    sim = game.sim()
    sim.advance(LONGEST, budget=3000)
    assert 3000 <= sim.work < 3020
    [mark] = Marks.of(sim.member("ada")).marks
    assert mark.penalty == sum(event.kind is Kind.CRIPPLED for event in game.events) > 1


def test_two_conditions_of_one_character_cannot_share_an_id():
    game = Game()
    game.do("wound", who="ada", id="cut", kind="open", pain=1)
    with pytest.raises(Refusal, match="already"):
        game.do("poison", who="ada", id="cut", pain=1)
