import multiprocessing
import os

import pytest

from campaigns.sheets.forecast_processes import ForecastProcess
from rules.forecast import foresee
from rules.forecast.runs import Effort, forecast
from rules.quantities.durations import DAY, WEEK
from tests.forecast.staging import CUT, STITCH, staged

COLD = {"do": "expose", "who": "ada", "type": "frostbite", "strength": 3}
pytestmark = pytest.mark.slow


@pytest.fixture
def process():
    process = ForecastProcess(niceness=19)
    with process.running():
        yield process
    assert not multiprocessing.active_children()


def test_a_forecast_played_apart_is_the_one_played_in_place(process):
    party = staged(CUT, STITCH, COLD)
    assert process.play(forecast, party, ["ada"], DAY) == forecast(party, ["ada"], DAY)
    assert process.play(foresee, party, DAY) == foresee(party, DAY)
    (child,) = multiprocessing.active_children()
    assert os.getpriority(os.PRIO_PROCESS, child.pid) == 19


def test_a_process_that_was_killed_is_replaced(process):
    party = staged(CUT)
    before = process.play(foresee, party, DAY)
    (child,) = multiprocessing.active_children()
    child.kill()
    assert process.play(foresee, party, DAY) == before


def test_a_dropped_forecast_makes_way_for_the_next(process):
    def give_up():
        raise TimeoutError

    party, endless = staged(COLD), Effort(10**12, fewest_runs=10**9)
    with pytest.raises(TimeoutError):
        process.play(forecast, party, ["ada"], WEEK, endless, pause=give_up)
    arguments = party, ["ada"], DAY, Effort()
    assert process.play(forecast, *arguments, pause=lambda: None) == forecast(*arguments)
