"""Weather and places that have a name, on the bare rules."""

import pytest

from rules import storage
from rules.common.situations import Situations
from rules.common.weather import Weather
from rules.events import Audience, Kind
from rules.forecast import as_known_to
from rules.quantities.durations import DAY, HOUR
from rules.refusal import Refusal
from rules.rulesets import RULESETS
from tests.engine.playing import Game
from tests.support.steps import CAST

ADA, BO, *_ = CAST
COLD = [{"type": "frostbite", "strength": 0}]
PLAGUE = {"chance": 100, "step": {"do": "condition", "pain": 1}}


def party(game, key="first"):
    return game.campaign_state.parties[key]


def members(game, key="first"):
    return {each.cause: each.members for each in Situations.of(party(game, key)).in_force()}


def harms(game):
    return [
        (event.who, event.at, event.cause) for event in game.events if event.kind is Kind.HARMED
    ]


def exposures(game, who=ADA):
    return {each.type: each.strength for each in Weather.of(party(game).bodies[who]).exposures}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_leaving_lifts_exactly_what_was_laid_on(ruleset):
    game, sort = Game(ruleset), RULESETS[ruleset].exposures[0]
    game.do("set", who=ADA, food="0.5")
    game.do("set", who=ADA, water="0.5", lasts="1d")
    before = game.state
    laid = {"scores": {"food": 0, "water": 0}, "weather": [{"type": sort}]}
    game.do("situation", who=ADA, id="storm", **laid)
    assert (party(game).bodies[ADA].scores.food, list(exposures(game))) == (0, [sort])
    assert storage.dump(storage.load(game.state)) == game.state
    game.do("end_situation", situation="storm", who=ADA)
    assert storage.load(game.state) == storage.load(before)


def test_the_weather_beneath_comes_back_at_its_end():
    game = Game()
    game.do("expose", who=ADA, type="frostbite", strength=-3)
    game.do("situation", who=ADA, id="storm", weather=COLD, lasts="6h")
    game.wait(6 * HOUR - 1)
    assert exposures(game) == {"frostbite": 0}
    game.wait(1)
    assert (exposures(game), members(game)) == ({"frostbite": -3}, {})
    assert [e.fact.code for e in game.events if e.cause == "storm"] == [
        "situation.begins",
        "situation.ends",
    ]


def test_a_hazard_strikes_up_to_the_last_second_and_stops_for_one_who_leaves():
    game = Game()
    for who in (ADA, BO):
        game.do("situation", who=who, id="town", place=True, hazard=PLAGUE, lasts="2d")
    game.wait(DAY)
    game.do("end_situation", situation="town", who=BO)
    game.wait(5 * DAY)
    assert harms(game) == [(ADA, DAY, "town"), (BO, DAY, "town"), (ADA, 2 * DAY, "town")]


def test_it_can_be_planned_as_one_step():
    game = Game()
    step = {"do": "situation", "who": "everyone", "hazard": PLAGUE, "lasts": "1d"}
    game.do("plan", id="town", steps=[step], **{"in": "12d"})
    game.wait(12 * DAY)
    assert members(game) == {"town": list(CAST)}
    game.wait(3 * DAY)
    assert harms(game) == [(who, 13 * DAY, "town") for who in CAST]


def test_shelter_ends_weather_but_not_a_place():
    game = Game()
    game.do("situation", who=ADA, id="storm", weather=COLD)
    game.do("situation", who=ADA, id="glacier", weather=COLD, place=True)
    game.do("shelter", who=ADA)
    assert members(game) == {"glacier": [ADA]}


def test_it_goes_with_those_who_split_off_and_comes_back_with_them():
    game = Game()
    for who in (ADA, BO):
        game.do("situation", who=who, id="town", hazard=PLAGUE)
    game.do("split", party="scouts", members=[BO])
    assert (members(game), members(game, "scouts")) == ({"town": [ADA]}, {"town": [BO]})
    game.wait(DAY)
    game.do("merge", party="scouts")
    assert (members(game), len(harms(game))) == ({"town": [ADA, BO]}, 2)


def test_the_dead_and_the_retired_are_in_it_no_longer():
    game = Game()
    for who in (ADA, BO):
        game.do("situation", who=who, id="town", weather=COLD, hazard=PLAGUE)
    game.do("condition", who=ADA, pain=7)
    game.do("retire", who=BO)
    assert (members(game), party(game).bodies[ADA].layers) == ({}, [])


def test_a_player_knows_nothing_of_its_hazard_and_its_end_only_if_told():
    def known(**more):
        game = Game()
        game.do("situation", who=ADA, id="storm", weather=COLD, **more)
        told = [event for event in game.events if event.audience is not Audience.GM]
        return storage.fingerprint(as_known_to(party(game), [ADA])), told

    assert known(hazard=PLAGUE, lasts="1d") == known()
    assert known(lasts="1d", end_known=True)[0] != known(lasts="2d", end_known=True)[0]


@pytest.mark.parametrize(
    "fault",
    [
        {"scores": {"hidden": True}},
        {"weather": [{"type": "rain"}]},
        {"hazard": PLAGUE | {"every": "1s"}},
        {"hazard": {"chance": 5, "step": {"do": "situation"}}},
        {"hazard": {"chance": 5, "step": {"do": "condition"}}},
    ],
)
def test_one_that_makes_no_sense_is_refused(fault):
    with pytest.raises(Refusal):
        Game().do("situation", who=ADA, **fault)
