"""The trek's future: how fast the engine plays it, and how far its forecast gets."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from benchmarks import Figures
from benchmarks.trek import Trek
from rules.quantities.durations import DAY

PATIENCE_SECONDS = 10
ASK_EVERY_SECONDS = 0.5


def engine(trek: Trek) -> Figures:
    fair = _whole_runs_ms(trek)
    trek.meet_a_storm()
    return {"engine_ms": fair, "storm_engine_ms": _whole_runs_ms(trek)}


def forecast(trek: Trek) -> Figures:
    figures = _forecast_in_time(trek)
    trek.meet_a_storm()
    return figures | {f"storm_{key}": value for key, value in _forecast_in_time(trek).items()}


def _whole_runs_ms(trek: Trek) -> float:
    [database] = trek.site.data.glob("*.sqlite3")
    with closing(sqlite3.connect(database)) as connection:
        query = "SELECT state FROM campaigns_campaign WHERE id = ?"
        [state] = connection.execute(query, [trek.campaign]).fetchone()
    command = [sys.executable, "-P", str(Path(__file__).with_name("engine_runs.py"))]
    env = os.environ | {"PYTHONPATH": str(trek.site.checkout)}
    return float(subprocess.check_output(command, input=state, env=env, text=True))


def _forecast_in_time(trek: Trek) -> Figures:
    """The last answer that the GM has within ten seconds of asking, and how long it took."""
    asked = time.monotonic()
    best = trek.api("/forecast")
    waited = time.monotonic() - asked
    while not best["final"]:
        time.sleep(ASK_EVERY_SECONDS)
        answer = trek.api("/forecast")
        if (so_far := time.monotonic() - asked) > PATIENCE_SECONDS:
            break
        best, waited = answer, so_far
    return {
        "forecast_runs": best["runs"],
        "forecast_days": best["reach"] / DAY,
        "forecast_wait_s": waited,
    }
