from collections import Counter
from fractions import Fraction

import pytest

from rules.events import Kind
from rules.quantities.durations import DAY
from rules.steps import read_step
from tests.engine.playing import Game

RUNS = 800


def shares(outcome):
    counts = Counter(outcome(str(seed)) for seed in range(RUNS))
    return {value: count / RUNS for value, count in counts.items()}


@pytest.mark.parametrize(
    ("figures", "eighths"),
    [
        ({"strength": 5}, {1: 2, 2: 5, 3: 1}),
        ({"strength": 2, "combat": True}, {1: 2, 2: 4, 3: 2}),
        ({"strength": 3}, {-1: 2, 0: 5, 1: 1}),
        ({"strength": 5, "roll": 8}, {3: 8}),
    ],
)
def test_wounds_fall_as_their_stated_odds_say(figures, eighths):
    def pain(seed):
        game = Game(seed=seed)
        game.do(**step)
        return game.events[0].value if game.events[0].kind is Kind.HARMED else -1

    step, sim = {"do": "wound", "who": "ada", "kind": "closed", **figures}, Game().sim()
    stated = read_step("totte", step).attack(sim.member("ada"), sim.party).odds()
    assert stated == {value: Fraction(count, 8) for value, count in eighths.items()}
    assert shares(pain) == pytest.approx({k: float(v) for k, v in stated.items()}, abs=0.05)


def test_a_dirty_wound_festers_seven_times_in_ten_at_the_tables_levels():
    def level(seed):
        game = Game("damage-points", seed)
        game.do("wound", who="ada", points=3, tags=["dirty"])
        game.wait(DAY)
        ada = game.sim().member("ada")
        return ada.readings["infection"]

    stated = {None: 0.3, "mild": 0.28, "moderate": 0.21, "strong": 0.14, "severe": 0.07}
    assert shares(level) == pytest.approx(stated, abs=0.04)
