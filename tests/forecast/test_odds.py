"""Forecasts against sums worked out from the rules' own tables."""

from collections import Counter
from fractions import Fraction

import pytest

from rules.forecast.odds import DEAD, Odds, Spread, band_of, courses_of, fate_of
from rules.forecast.runs import forecast
from rules.pain.treatment import Treatments
from rules.quantities.durations import DAY, HOUR, WEEK
from tests.forecast.staging import CUT, STITCH, staged

BITE = {"do": "wound", "who": "ada", "id": "bite", "points": 3, "tags": ["bite"]}
LEVEL_CHANCES = (40, 30, 20, 10)
EASES_ON = (50, 30, 10, 5)


def percent(number):
    return Fraction(number, 100)


def infection_chain(days):
    """The chance of each level, on the day of the check and on those after it."""
    levels = {level: percent(80) * percent(share) for level, share in enumerate(LEVEL_CHANCES)}
    for day in range(days):
        yield levels
        after = Counter()
        for level, chance in levels.items():
            eases = percent(EASES_ON[level]) if day else 0
            worsens = (1 - eases) * percent(10) if level < 3 else 0
            after[level - 1] += chance * eases
            after[level + 1] += chance * worsens
            after[level] += chance * (1 - eases - worsens)
        levels = {level: after[level] for level in range(4)}


def test_the_infection_forecast_follows_the_exact_chain_day_by_day():
    ahead = forecast(staged(BITE, ruleset="damage-points"), ["ada"], 30 * DAY)
    assert (len(ahead.runs), ahead.horizon) == (200, 30 * DAY)
    for day, levels in enumerate(infection_chain(10), start=1):
        thens = [
            [health for at, health in course if at <= day * DAY][-1]
            for course in courses_of(ahead, "ada")
        ]
        infected = sum(health.infected for health in thens) / 200
        prostrate = sum(health.state == "down" for health in thens) / 200
        assert infected == pytest.approx(sum(levels.values()), abs=0.05), day
        assert prostrate == pytest.approx(levels[3], abs=0.035), day


@pytest.mark.parametrize(
    ("care", "chance"), [([], 0.8), (["clean"], 0.7), (["clean", "dress"], 0.65)]
)
def test_the_chance_of_infection_is_the_checks_own(care, chance):
    steps = [{"do": do, "who": "ada", "target": "bite"} for do in care]
    ahead = forecast(staged(BITE, *steps, ruleset="damage-points"), ["ada"], 2 * DAY)
    assert fate_of(ahead, "ada").infected == Odds(chance, Spread(DAY, DAY, DAY))


def test_a_treatment_under_way_is_forecast_at_its_odds_however_its_die_fell():
    party_states = [staged(CUT, STITCH, seed=str(seed)) for seed in range(8)]
    assert {Treatments.of(party_state).treatments[0].success for party_state in party_states} == {
        True,
        False,
    }
    (fate,) = {
        fate_of(forecast(party_state, ["ada"], 30 * DAY), "ada") for party_state in party_states
    }
    assert (fate.fit.chance, fate.dead.chance) == (0.75, 0.25)


def test_without_dice_one_run_is_exact():
    ahead = forecast(staged({**CUT, "kind": "closed"}), ["ada"], 30 * DAY)
    healed = 3 * WEEK * 7 // 10
    assert ahead.exact
    assert fate_of(ahead, "ada").fit == Odds(1, Spread(healed, healed, healed))


def test_the_band_opens_only_where_the_dice_have_a_say():
    ahead = forecast(staged(CUT, STITCH), ["ada"], DAY)
    band = dict(band_of(ahead, "ada", lambda health: health.burden))
    ends = 20 * 60
    assert band[0] == (2, 2, 2)
    assert band[ends + HOUR] == (2, 2, 4)
    assert band[ends + 4 * HOUR] == (2, 2, DEAD)
