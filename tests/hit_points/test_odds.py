"""The odds that a form states are the shares of the faces that the engine then rolls."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from rules.facts import fact
from rules.forecast.dice import worst_case
from rules.quantities.dice import Dice
from rules.quantities.durations import HOUR
from rules.rulesets.hit_points.dying import DeathSaves
from rules.rulesets.hit_points.exhaustion import Exhaustion
from rules.simulation import Simulation
from rules.steps import read_step
from rules.storage import copy_of
from tests.engine.playing import Game


class Loaded(Dice):
    def __init__(self, faces):
        super().__init__("")
        self.faces = iter(faces)

    def roll(self, die, who, cause):
        return next(self.faces, 1)


def tried(party, step):
    return worst_case(party, [step]).bodies["ada"]


def stated_and_real(game, fields, dice, outcome):
    party, step = game.sim().party, read_step("hit-points", {"who": "ada", **fields})
    odds = party.ruleset.advisor.odds(party, party.bodies["ada"], step, partial(tried, party))
    throws, real = list(product(*(range(1, sides + 1) for sides in dice))), Counter()
    for faces in throws:
        sim = Simulation(copy_of(party), Loaded(faces))
        sim.perform(step)
        real[f"odds.{outcome(sim.party.bodies['ada'])}"] += Fraction(1, len(throws))
    return {each.fact.code: each.chance for each in odds.outcomes}, real


@pytest.fixture
def game():
    return Game("hit-points")


@pytest.mark.parametrize("scale", [None, "half", "double"])
@pytest.mark.parametrize("blow", [{"do": "wound", "points": "2d6"}, {"do": "fall", "metres": 7}])
def test_a_blow_fells_and_kills_as_often_as_stated(game, blow, scale):
    game.do("set", who="ada", max_hp=4)
    game.do("temporary", who="ada", points=1)
    stated, real = stated_and_real(game, blow | {"scale": scale}, [6, 6], lambda body: body.state)
    assert stated == real
    assert len(real) > 1


@pytest.mark.parametrize(("left", "already"), [(1, False), (0, True)])
def test_the_odds_of_a_blow_tell_going_down_from_being_down_already(game, left, already):
    game.do("set_points", who="ada", points=left)
    party, step = (
        game.sim().party,
        read_step("hit-points", {"do": "wound", "who": "ada", "points": 2}),
    )
    odds = party.ruleset.advisor.odds(party, party.bodies["ada"], step, partial(tried, party))
    assert [each.fact for each in odds.outcomes] == [fact("odds.down", already=already)]


@pytest.mark.parametrize("earlier", [(), (5,), (5, 5), (19, 19, 5)])
@pytest.mark.parametrize("levels", [0, 2])
def test_a_death_save_falls_as_stated(game, earlier, levels):
    game.do("exhaust", who="ada", levels=levels)
    game.do("wound", who="ada", points=10)
    for roll in earlier:
        game.do("death_save", who="ada", roll=roll)

    def outcome(body):
        saves = DeathSaves.of(body)
        if not body.alive or not saves.dying:
            return "stable" if saves.stable else "rallies" if body.alive else "dead"
        return ["succeeds", "fails", "fails_twice"][saves.failures - earlier.count(5)]

    stated, real = stated_and_real(game, {"do": "death_save"}, [20], outcome)
    assert stated == real
    assert real["odds.rallies"] == Fraction(1, 20)


def test_an_exhausted_healers_first_aid_works_as_often_as_stated(game):
    game.do("wound", who="ada", points=10)
    game.do("exhaust", who="bo", levels=3)
    stated, real = stated_and_real(
        game,
        {"do": "stabilize", "healer": "bo"},
        [20],
        lambda body: "succeeds" if DeathSaves.of(body).stable else "fails",
    )
    assert stated == real
    assert real["odds.succeeds"] == Fraction(14, 20)  # d20 + 9 - 6 against 10


@pytest.mark.parametrize("scores", [{"save_con": 0}, {"save_con": 4}, {"protection": 1}])
@pytest.mark.parametrize("levels", [0, 2])
def test_an_hour_of_cold_exhausts_as_often_as_stated(game, scores, levels):
    game.do("set", who="ada", **scores)
    if levels:
        game.do("exhaust", who="ada", levels=levels)
    party, real = game.sim().party, Counter()
    step = read_step("hit-points", {"do": "expose", "who": "ada", "type": "cold"})
    odds = party.ruleset.advisor.odds(party, party.bodies["ada"], step, partial(tried, party))
    for face in range(1, 21):
        sim = Simulation(copy_of(party), Loaded([face]))
        sim.perform(step)
        sim.advance(sim.now + HOUR)
        ada = sim.party.bodies["ada"]
        worse = Exhaustion.of(ada).total(ada) > levels
        real["odds.exhausted" if worse else "odds.bears_it"] += Fraction(1, 20)
    assert {each.fact.code: each.chance for each in odds.outcomes} == real
