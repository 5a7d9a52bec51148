"""Heat and cold, each hit of which is a condition."""

from functools import lru_cache

from rules.body import Body
from rules.common.weather import Expose, Exposure, Weather
from rules.events import Event, Kind
from rules.facts import Fact, fact
from rules.pain.attack import SHIFTS, Attack
from rules.pain.condition import STACKING, Condition
from rules.pain.conditions import Conditions
from rules.pain.settings import PainRules, PainScores
from rules.party import PartyState
from rules.quantities.dice import Die
from rules.quantities.durations import DAY, HOUR
from rules.quantities.fields import SignedStrength
from rules.simulation import Simulation

HEALING_INTERVALS = {"frostbite": DAY, "hypothermia": HOUR, "burn": DAY, "sunstroke": HOUR}
EXPOSURE_DIE = Die("exposure", 8, good_high=False)

_WORST_SHIFT = max(SHIFTS["health"])


def weather_attack(strength: int, body: Body) -> Attack:
    scores = PainScores.of(body)
    return _weather_attack(strength, scores.health, scores.protection)


@lru_cache(maxsize=1024)
def _weather_attack(strength: int, health: int, protection: int) -> Attack:
    terms = fact("weather", strength=strength, health=health, protection=protection)
    return Attack(strength - health - protection, terms, "health")


class HeatAndCold(Weather, tag="heat_and_cold"):
    def interval(self, party: PartyState) -> int:
        return PainRules.of(party).exposure_interval

    def fact_of(self, exposure: Exposure) -> Fact:
        return fact("exposed.at", type=exposure.type, strength=exposure.strength)

    def retune(self, sim: Simulation, body: Body) -> None:
        super().retune(sim, body)
        if self.exposures and PainRules.of(sim.party).temperature != "stacking":
            for exposure in self.exposures:
                self.note_end(sim, body, exposure)

    def strike(self, sim: Simulation, body: Body, exposure: Exposure) -> None:
        attack, sort = weather_attack(exposure.strength, body), exposure.type
        if attack.base + _WORST_SHIFT < 0:
            return
        name = f"{sort}@{sim.now}"
        pain, working = attack.resolve(sim, EXPOSURE_DIE, body.id, name)
        if pain < 0:
            sim.emit(Event(Kind.SPARED, body.id, sort, working=working, routine=True))
            return
        stacking = PainRules.of(sim.party).temperature == "stacking"
        if stacking and (stack := _stack(body, sort)):
            if pain:
                stack.worsen(sim, body, pain, working)
        else:
            hit = Condition(name, sort, "", pain, HEALING_INTERVALS[sort], routine=True)
            Conditions.of(body).afflict(sim, body, hit, working)
            if stacking:
                hit.phase = STACKING
                hit.timer.stop()

    def note_end(self, sim: Simulation, body: Body, exposure: Exposure) -> None:
        """Let the hits that it has stacked begin to heal."""
        if stack := _stack(body, exposure.type):
            stack.move_on(sim, body)


def _stack(body: Body, sort: str) -> Condition | None:
    for each in Conditions.of(body).conditions:
        if each.what == sort and each.phase is STACKING:
            return each
    return None


class ExposeAtStrength(Expose):
    """Expose someone to heat or cold, until they are in shelter or for as long as it `lasts`."""

    strength: SignedStrength
