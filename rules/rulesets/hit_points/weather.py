"""Extreme cold and heat, each hour of which calls for a save."""

from rules.body import Body
from rules.common.weather import Exposure, Weather
from rules.description import Description, upcoming
from rules.facts import fact
from rules.party import PartyState
from rules.quantities.dice import Die
from rules.quantities.durations import HOUR
from rules.rulesets.hit_points.exhaustion import Exhaustion
from rules.rulesets.hit_points.rations import Rations
from rules.rulesets.hit_points.settings import HitPointScores
from rules.rulesets.hit_points.standing import survives
from rules.simulation import Simulation

COLD, HEAT = "cold", "heat"
COLD_FIGURE = 10
FIRST_HEAT_FIGURE = 5

WEATHER_SAVE = Die("weather_save", 20, good_high=True)


class ExtremeWeather(Weather, tag="extreme_weather"):
    def strike(self, sim: Simulation, body: Body, exposure: Exposure) -> None:
        figure = _figure(body, exposure, sim.now)
        if figure is not None and survives(body, sim.party):
            exposure.saves += 1
            Exhaustion.of(body).resist(sim, body, exposure.type, WEATHER_SAVE, figure)

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        super().describe(description, body, party)
        for exposure in self.exposures if description.in_full and body.alive else ():
            due = exposure.timer.due
            ends = [layer.ends for layer in body.layers if layer.exposure == exposure.type]
            lasts = exposure.standing is not None or any(end >= due for end in ends)
            if lasts and (figure := _figure(body, exposure, due)) is not None:
                told = fact("course.weather_save", type=exposure.type, figure=figure)
                description.outlook += upcoming((told, due))


def _figure(body: Body, exposure: Exposure, hour_ends: int) -> int | None:
    """What the save for an hour must reach, if that hour calls for one."""
    if HitPointScores.of(body).protection > 0:
        return None
    if exposure.type == COLD:
        return COLD_FIGURE
    parched = Rations.of(body).parched_since(hour_ends - HOUR)
    return FIRST_HEAT_FIGURE + exposure.saves if parched else None
