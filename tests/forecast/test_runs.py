from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.forecast.narrowing import around
from rules.forecast.odds import fate_of
from rules.forecast.runs import FEWEST_RUNS, Effort, Run, forecast
from rules.quantities.dice import Dice
from rules.quantities.durations import DAY, HOUR
from rules.refusal import Refusal
from rules.rulesets import RULESETS
from rules.simulation import Simulation
from rules.steps import read_step
from rules.storage import copy_of
from tests.forecast.staging import CUT, FEVER, STITCH, arrival, staged
from tests.support.steps import BOOKKEEPING, CAST, plays, quick

COLD = {"do": "expose", "who": "ada", "type": "frostbite", "strength": 4}


@pytest.mark.parametrize("ruleset", RULESETS)
@quick
@given(data=st.data())
def test_runs_that_share_an_ending_equal_runs_played_to_the_end(ruleset, data):
    sim = Simulation(staged(arrival("cy"), ruleset=ruleset), Dice("seed"))
    for wait, step in data.draw(plays(ruleset, without=BOOKKEEPING, length=8)):
        sim.advance(sim.now + min(wait, HOUR))
        with suppress(Refusal):
            sim.perform(read_step(ruleset, step))
    party_state, until = sim.party, sim.now + 3 * DAY
    before, endings = copy_of(party_state), {}
    for number in range(8):
        sharing, alone = Run(party_state, CAST, number), Run(party_state, CAST, number)
        sharing.play(until, 10**6, endings)
        alone.play(until, 10**6, {})
        assert (sharing.courses, sharing.stops) == (alone.courses, alone.stops)
    assert party_state == before


def test_a_budget_cuts_the_runs_and_then_the_horizon():
    ahead = forecast(staged(COLD), ["ada"], 30 * DAY, Effort(1000))
    assert FEWEST_RUNS <= len(ahead.runs) < 2 * FEWEST_RUNS
    assert HOUR < ahead.horizon < 3 * DAY
    assert sum(run.work for run in ahead.runs) < 1100


def test_an_exact_run_that_outlasts_its_share_ends_before_the_first_die():
    late = {**FEVER, "delay": "20d", "contagion": 50}
    walk = {"do": "routine", "blocks": [{"length": "1d", "exertion": "rest"}]}
    ahead = forecast(staged(late, walk), ["ada", "bo"], 30 * DAY, Effort(200))
    assert (ahead.exact, ahead.horizon) == (True, 21 * DAY - 1)
    assert fate_of(ahead, "ada").fit is None


CROWD = [arrival(f"extra{number}") for number in range(5)]


@pytest.mark.parametrize(
    ("steps", "kept"),
    [
        ([CUT, {"do": "supply", "water": 1}], {"ada"}),
        ([CUT, STITCH], {"ada", "bo"}),
        ([CUT, {"do": "order", "who": "bo", "tends": "wounds"}], {"ada", "bo"}),
        (
            [{"do": "order", "who": "bo", "tends": "bleeding"}, CUT, {**CUT, "who": "extra0"}],
            {"ada", "bo", "extra0"},
        ),
        ([{"do": "supply", "water": 20}], {"ada"}),
    ],
)
def test_leaving_out_the_bystanders_changes_nothing(steps, kept):
    party_state = staged(*CROWD, *steps)
    part = around(party_state, "ada")
    fate = fate_of(forecast(part, ["ada"], 30 * DAY), "ada")
    assert part.bodies.keys() == kept
    assert fate.dead
    assert fate == fate_of(forecast(party_state, ["ada"], 30 * DAY), "ada")


def test_a_carrier_is_no_bystander():
    party_state = staged({**FEVER, "who": "bo", "contagion": 100})
    course = forecast(around(party_state, "ada"), ["ada"], 2 * DAY).runs[0].courses["ada"]
    assert (course[1][0], course[1][1].burden) == (DAY, 2)


def test_a_body_keeps_only_its_latest_readings():
    assert staged(CUT, 2 * HOUR).bodies["ada"].trail == [(0, 2, 0), (HOUR, 4, 0), (2 * HOUR, 8, 0)]
    assert len(staged(COLD, 10 * DAY).bodies["ada"].trail) == 32


def test_a_forecast_goes_on_after_a_plan_has_retired_someone_whom_it_watches():
    plan = {"do": "plan", "id": "farewell", "in": "1h", "steps": [{"do": "retire", "who": "bo"}]}
    ahead = forecast(staged(CUT, plan), ["ada", "bo"], DAY)
    assert fate_of(ahead, "ada").dead.when.middle == 4 * HOUR
    assert fate_of(ahead, "bo").dead is None
