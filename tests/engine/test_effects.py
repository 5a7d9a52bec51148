"""What the rules do with effects beyond their course: rulings, secrets, stops and bounds."""

from fractions import Fraction

import pytest

from rules.common.effects.advice import effect_odds
from rules.common.effects.course import MOST_BEATS_TOLD, Effects
from rules.events import Audience, Kind
from rules.forecast import as_known_to
from rules.forecast.runs import health_of
from rules.parts import State
from rules.party import PartyState
from rules.quantities.dice import Dice
from rules.quantities.durations import DAY, HOUR
from rules.refusal import Impossible
from rules.rulesets import RULESETS
from rules.simulation import Simulation
from rules.steps import read_step
from rules.stops import Peril, advance_safely
from rules.timers import NEVER

IN_POINTS = ["cairn-hill", "damage-points", "hit-points"]
CURSE = {"stages": [{"level": 1}, {"level": 2, "damage": 3}], "lasts": "1h"}


class EffectGame:
    def __init__(self, ruleset="hit-points", dice=None, **scores):
        self.sim = Simulation(PartyState.begin("party", RULESETS[ruleset]), dice or Dice("seed"))
        self.do("arrive", scores=scores)

    def step(self, do, **fields):
        return read_step(self.sim.party.ruleset.name, {"do": do, "who": "ada", **fields})

    def do(self, do, **fields):
        self.sim.perform(self.step(do, **fields))
        return self

    @property
    def ada(self):
        return self.sim.party.bodies["ada"]

    @property
    def effect(self):
        return Effects.of(self.ada).get("hex")

    def told(self, audience=Audience.GM):
        return [each for each in self.sim.events if each.audience <= audience and not each.untold]


def cursed(ruleset="hit-points", **terms):
    return EffectGame(ruleset).do("effect", id="hex", **terms)


def test_renewing_counts_its_time_afresh_or_as_entered():
    table = cursed(**CURSE)
    table.sim.advance(600)
    assert table.do("renew", target="hex").effect.ends == 600 + HOUR
    assert table.do("renew", target="hex", lasts="2 days").effect.ends == 600 + 2 * DAY


def test_a_stage_is_moved_by_hand_with_no_damage_and_back_from_the_first_it_ends():
    table = cursed(**CURSE).do("deepen", target="hex")
    assert (table.effect.level, table.ada.missing) == (2, 0)
    assert table.do("ease", target="hex").effect.level == 1
    assert table.do("ease", target="hex").effect is None


@pytest.mark.parametrize(
    ("terms", "do", "code"),
    [
        ({}, "renew", "no end"),
        ({}, "deepen", "last stage"),
        ({}, "reveal", "known to them"),
        ({"delay": "1h"}, "ease", "not taken hold"),
    ],
)
def test_a_ruling_that_could_do_nothing_is_refused(terms, do, code):
    with pytest.raises(Impossible, match=code):
        cursed(**terms).do(do, target="hex")


@pytest.mark.parametrize("first", ["avoids", "halves"])
def test_the_odds_of_the_first_save_are_those_of_its_twenty_faces(first):
    def exposed():
        return EffectGame(save_con=3).do("exhaust", levels=1)

    terms = {"id": "hex", "save": 13, "first": first, "lasts": "1h"}
    held = sum(bool(exposed().do("effect", roll=face, **terms).effect) for face in range(1, 21))
    odds = effect_odds(exposed().ada, exposed().step("effect", **terms))
    assert [each.chance for each in odds.outcomes] == [1 - Fraction(held, 20), Fraction(held, 20)]
    assert held == 11


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("audience", [Audience.OWNER, Audience.PARTY])
def test_a_secret_effect_is_in_no_description_trail_or_event(ruleset, audience):
    plain, secret = EffectGame(ruleset), cursed(ruleset, level=2, known_to="gm")
    seen = [
        (each.sim.party.describe(each.ada, audience), each.ada.trail, each.told(audience))
        for each in (plain, secret)
    ]
    assert seen[0] == seen[1]
    assert secret.ada.known_to(audience).penalty() == 0 > secret.ada.penalty()


def test_a_secret_level_lowers_a_save_but_is_not_in_its_working():
    table = cursed(level=2, known_to="gm").do("effect", id="venom", save=10, roll=12, lasts="1h")
    assert Effects.of(table.ada).get("venom")
    assert table.told(Audience.OWNER)[-1].working[0].figures["bonus"] == 0
    assert [e.fact.figures for e in table.told() if e.fact.code == "effect.secret_toll"] == [
        {"penalty": -4}
    ]


def test_exhaustion_that_only_a_secret_makes_critical_stops_the_clock_in_secret():
    table = cursed(level=4, known_to="gm").do("suffocate")
    (stop,) = advance_safely(table.sim, HOUR, NEVER)
    assert (stop.peril, stop.secret) == (Peril.CRITICAL, True)
    table.sim.advance(stop.at)
    assert (table.told(Audience.OWNER)[-1].value, table.told(Audience.OWNER)[-1].crisis) == (
        1,
        False,
    )


def test_a_forecast_counts_no_good_effect_against_being_fit():
    tables = [cursed(level=1, tone=tone) for tone in ("good", "bad")]
    assert [health_of(each.ada, each.sim.party).fit for each in tables] == [True, False]


def test_a_players_forecast_does_not_get_them_up_from_under_a_secret():
    known = as_known_to(cursed(down=True, lasts="1h", known_to="gm").sim.party, ["ada"])
    sim = Simulation(known, Dice("seed"))
    sim.advance(2 * DAY)
    assert sim.party.state_of(sim.member("ada")) is State.DOWN


@pytest.mark.parametrize("ruleset", IN_POINTS)
@pytest.mark.parametrize("known_to", ["party", "bearer", "gm"])
def test_a_stop_names_the_effect_whose_damage_would_kill(ruleset, known_to):
    table = cursed(ruleset, every="1h", repeat_damage=500, known_to=known_to)
    (stop,) = advance_safely(table.sim, DAY, NEVER)
    assert (stop.peril, stop.what, stop.cause) == (Peril.DEATH, "effect", "hex")
    assert stop.secret == (known_to == "gm")


def test_a_stop_before_a_deadly_effect_takes_hold_is_secret():
    (stop,) = advance_safely(cursed(delay="1h", damage=500).sim, DAY, NEVER)
    assert (stop.cause, stop.secret) == ("hex", True)


@pytest.mark.parametrize("ruleset", IN_POINTS)
def test_an_effect_that_beats_without_end_tells_and_records_one_beat_a_day(ruleset):
    stages = [{"level": 0}, {"down": True}, {"level": 1}]
    terms = {"every": "30s", "repeat_damage": "1d2", "repeat_healing": 2, "stages": stages}
    table = cursed(ruleset, **terms)
    table.sim.advance(DAY)
    told, rolls = len(table.told()), len(table.sim.dice.made)
    table.sim.advance(2 * DAY)
    assert table.effect.beats > 50 * MOST_BEATS_TOLD
    assert 0 < len(table.told()) - told < 10
    assert len(table.sim.dice.made) == rolls + 1
    assert len(table.sim.party.describe(table.ada, Audience.GM).ailments) <= 2
    assert "effect.untold" in [each.fact.code for each in table.told()[told:] if each.fact]


def test_beats_past_the_told_ones_replay_from_the_record_without_the_seed():
    terms = {"id": "hex", "every": "1m", "save": 11, "first": "none", "successes": 100}
    first = EffectGame().do("effect", **terms)
    first.sim.advance(160 * 60)
    again = EffectGame(dice=Dice("another", first.sim.dice.made)).do("effect", **terms)
    again.sim.advance(160 * 60)
    assert again.sim.events == first.sim.events


def test_a_death_past_the_told_beats_is_told():
    table = EffectGame(max_hp=150).do("effect", every="1m", repeat_damage=1)
    table.sim.advance(DAY)
    assert [e.kind for e in table.told() if e.kind in (Kind.DOWN, Kind.DIED)] == ["down", "died"]
