"""Being exposed to weather. What each hour of it does is the ruleset's to say."""

from typing import Any, Literal

from msgspec import Struct, field

from rules.body import Body, Layer
from rules.common.members import lay
from rules.description import Description
from rules.events import Event, Kind
from rules.facts import Fact, fact
from rules.parts import Part
from rules.party import PartyState
from rules.quantities.durations import HOUR, IntervalOrNever
from rules.ruleset import Ruleset
from rules.simulation import Simulation
from rules.step import CharacterStep
from rules.timers import NEVER, Timer


class Exposure(Struct):
    type: str
    strength: int = 0  # the one in force
    standing: int | None = None  # the strength beneath the layers, if it outlasts them
    by_routine: bool = False  # the standing one
    timer: Timer = field(default_factory=Timer)
    saves: int = 0  # made against it so far


class Weather(Part):
    exposures: list[Exposure] = []  # in the order in which they began

    def strike(self, sim: Simulation, body: Body, exposure: Exposure) -> None:
        raise NotImplementedError

    def interval(self, party: PartyState) -> int:
        return HOUR

    def note_end(self, sim: Simulation, body: Body, exposure: Exposure) -> None:
        """Take in that an exposure is over."""

    def fact_of(self, exposure: Exposure) -> Fact:
        return fact("exposed", type=exposure.type)

    def begin(self, sort: str) -> Exposure:
        """The exposure of this type, begun now if there is none."""
        if not (exposure := next((each for each in self.exposures if each.type == sort), None)):
            self.exposures.append(exposure := Exposure(sort))
        return exposure

    def follow_routine(self, sim: Simulation, body: Body, sort: str | None, strength: int) -> None:
        """Take the weather of a routine's block. It gives way to any that the GM has set."""
        for exposure in self.exposures:
            if exposure.by_routine:
                exposure.standing, exposure.by_routine = None, False
        if sort and (exposure := self.begin(sort)).standing is None:
            exposure.standing, exposure.by_routine = strength, True
        self._apply_layers(sim, body)

    def shelter(self, sim: Simulation, body: Body) -> None:
        body.keep_layers([layer for layer in body.layers if not layer.exposure])
        for exposure in self.exposures:
            exposure.standing = None
        self._apply_layers(sim, body)

    @property
    def due(self) -> int:
        soonest = NEVER
        for each in self.exposures:
            if each.timer.due < soonest:
                soonest = each.timer.due
        return soonest

    def retune(self, sim: Simulation, body: Body) -> None:
        if self.exposures:
            self._apply_layers(sim, body)
        for exposure in self.exposures:
            exposure.timer.pace(sim.now, self.interval(sim.party))

    def harm(self, sim: Simulation, body: Body) -> None:
        now = sim.now
        for exposure in self.exposures:
            if exposure.timer.due <= now:
                exposure.timer.repeat(now)
                self.strike(sim, body, exposure)

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if description.in_full and body.alive:
            description.circumstances += map(self.fact_of, self.exposures)

    def _apply_layers(self, sim: Simulation, body: Body) -> None:
        laid = {layer.exposure: layer.strength for layer in body.layers}
        for exposure in list(self.exposures):
            strength = laid.get(exposure.type, exposure.standing)
            if strength is None:
                self.exposures.remove(exposure)
                self.note_end(sim, body, exposure)
            else:
                exposure.strength = strength


def exposure_type(ruleset: Ruleset) -> Any:
    return Literal[ruleset.exposures]


class Expose(CharacterStep):
    """Expose someone to weather, until they are in shelter or for as long as it `lasts`."""

    do: Literal["expose"] = "expose"
    type: str
    lasts: IntervalOrNever = None

    @classmethod
    def for_ruleset(cls, ruleset: Ruleset) -> "Any":
        return cls.extended(ruleset, type=(exposure_type(ruleset), ...))

    def affect(self, sim: Simulation, body: Body) -> None:
        weather, strength = Weather.of(body), getattr(self, "strength", 0)
        if self.lasts:
            lay(body, Layer(sim.now + self.lasts, sim.cause, exposure=self.type, strength=strength))
        exposure = weather.begin(self.type)
        exposure.strength = strength
        if not self.lasts:
            body.keep_layers([layer for layer in body.layers if layer.exposure != self.type])
            exposure.standing, exposure.by_routine = strength, False
        told = fact("set", scores=[weather.fact_of(exposure)], lasts=self.lasts or 0)
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=told))


class Shelter(CharacterStep):
    do: Literal["shelter"] = "shelter"

    def affect(self, sim: Simulation, body: Body) -> None:
        Weather.of(body).shelter(sim, body)
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=fact("sheltered")))
