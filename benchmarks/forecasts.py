"""The forecast of an infected wound, from the party's state to its facts and its band."""

from operator import attrgetter

from benchmarks.measuring import medians
from rules.common.roster import Arrive
from rules.dice import Dice
from rules.durations import DAY
from rules.forecast.odds import band_of, fate_of
from rules.forecast.runs import MOST_RUNS, forecast
from rules.pain.infection_check import Extract
from rules.party import PartyState
from rules.rulesets import RULESETS
from rules.rulesets.damage_points.settings import PointScores
from rules.rulesets.damage_points.steps import PointWound
from rules.simulation import Simulation

_STRONG = {f"ada/infection_level/{DAY}/d100": 80}


def forecasts() -> dict[str, float]:
    sim = Simulation(PartyState.begin("party", RULESETS["damage-points"]), Dice("bench", _STRONG))
    sim.perform(Arrive(who="ada", scores=PointScores()))
    sim.perform(PointWound(who="ada", id="arrow", points="8", tags=("foreign_body",)))
    sim.advance(DAY)
    sim.perform(Extract(who="ada", target="arrow"))

    def look_ahead() -> object:
        until = sim.now + 30 * DAY
        ahead = forecast(sim.party, ["ada"], until)
        assert (len(ahead.runs), ahead.horizon) == (MOST_RUNS, until)
        return fate_of(ahead, "ada"), band_of(ahead, "ada", attrgetter("missing"))

    return medians({"forecast_ms": look_ahead}, rounds=5)
