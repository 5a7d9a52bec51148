"""A forced march: every hour of hard going past the eighth calls for a save."""

from enum import StrEnum, auto

from rules.body import Body
from rules.description import Description, Upcoming
from rules.facts import fact
from rules.parts import Part
from rules.party import PartyState
from rules.quantities.dice import Die
from rules.quantities.durations import HOUR
from rules.rulesets.hit_points.exhaustion import Exhaustion
from rules.rulesets.hit_points.standing import at_rest, survives
from rules.settings import STRENUOUS
from rules.simulation import Simulation
from rules.timers import NEVER

MARCH = "march"
FREE_HOURS = 8
BASE_FIGURE = 10  # and 1 for each hour past those
RECOVERY = 8 * HOUR

MARCH_SAVE = Die("march_save", 20, good_high=True)


class Pace(StrEnum):
    RESTING = auto()
    STROLLING = auto()  # it neither counts nor refreshes
    MARCHING = auto()


class ForcedMarch(Part, tag="forced_march"):
    pace: Pace = Pace.RESTING
    since: int = 0
    marched: int = 0  # seconds, as they stood at `since`

    def forget(self) -> None:
        self.marched = 0

    @property
    def due(self) -> int:
        if self.pace is Pace.MARCHING:
            return self.since + self._next_hour * HOUR - self.marched
        return self.since + RECOVERY if self.marched and self.pace is Pace.RESTING else NEVER

    def retune(self, sim: Simulation, body: Body) -> None:
        if at_rest(body, sim.party):
            pace = Pace.RESTING
        else:
            pace = Pace.MARCHING if body.scores.exertion in STRENUOUS else Pace.STROLLING
        if pace is not self.pace:
            self._add_up(sim.now)
            self.pace = pace

    def recover(self, sim: Simulation, body: Body) -> None:
        if self.pace is Pace.RESTING:
            self.forget()

    def harm(self, sim: Simulation, body: Body) -> None:
        figure = self._next_figure
        self._add_up(sim.now)
        if survives(body, sim.party):
            Exhaustion.of(body).resist(sim, body, MARCH, MARCH_SAVE, figure)

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if description.in_full and body.alive and self.pace is Pace.MARCHING:
            told = fact("course.march_save", figure=self._next_figure)
            description.outlook.append(Upcoming(told, self.due, fact("proviso.pace")))

    @property
    def _next_hour(self) -> int:
        """The hour of marching at whose end the next save comes."""
        return max(FREE_HOURS, self.marched // HOUR) + 1

    @property
    def _next_figure(self) -> int:
        return BASE_FIGURE + self._next_hour - FREE_HOURS

    def _add_up(self, now: int) -> None:
        if self.pace is Pace.MARCHING:
            self.marched += now - self.since
        self.since = now
