"""A condition and its course: onset, build-up, then healing or progression."""

from enum import StrEnum, auto
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct, field

from rules.body import Body
from rules.common.injuries import WOUND
from rules.events import Audience, Event, Kind
from rules.facts import Fact, fact
from rules.pain.healers import Healers
from rules.pain.scale import CRITICAL, DEADLY, penalty_of
from rules.pain.settings import PainRules, PainScores, health_factor
from rules.party import PartyState
from rules.settings import STRENUOUS
from rules.simulation import Simulation
from rules.timers import Timer

INFECTION = "infection"
WEATHER_HARMS = ("frostbite", "hypothermia", "burn", "sunstroke")
UNCAUSED = (INFECTION, *WEATHER_HARMS)  # the sorts that no step gives, which go by these names


class Phase(StrEnum):
    INCUBATING = auto()
    BUILDING = auto()
    WORSENING = auto()
    STACKING = auto()  # it gathers the hits of an exposure that is still going on
    HEALING = auto()


# For what the clock asks of every condition: Python 3.11 is slow to find a member through its enum.
INCUBATING, BUILDING, WORSENING, STACKING, HEALING = Phase


class Condition(Struct, gc=False):
    id: str
    what: str
    cause: str = ""
    peak: int = 0
    healing: int | None = None  # None if it never heals by itself
    buildup: int | None = None
    progression: int | None = None
    mental: bool = False
    open: bool = False
    routine: bool = False  # one of very many, such as each hour's frostbite
    since: int = 0
    phase: Phase = INCUBATING
    pain: int = 0
    timer: Timer = field(default_factory=Timer)
    was_critical: bool = False
    mended: bool = False  # it has lost a point naturally
    treated: bool = False
    healer: str = ""  # who is at work on it now
    antidote: Fraction | None = None
    diagnosed: bool = True
    feats: str = ""  # if set, the only feats that its penalty bears on

    @property
    def begun(self) -> bool:
        return self.phase is not INCUBATING

    @property
    def penalty(self) -> int:
        return penalty_of(self.pain)

    @property
    def why_untreatable(self) -> str:
        """The code of the refusal that a treatment would meet, if any."""
        if not self.begun:
            return "not_begun"
        if self.treated:
            return "treated"
        if self.mended:
            return "mended"
        if self.healer:
            return "being_treated"
        return "not_in_shelter" if self.phase is STACKING else ""

    def will_cripple(self, party: PartyState) -> bool:
        """Whether it leaves a permanent penalty when it is gone, as things stand."""
        return self.was_critical and not self.treated and PainRules.of(party).crippling

    def event(
        self, kind: Kind, body: Body, working: list[Fact] | None = None, told: Fact | None = None
    ) -> Event:
        if self.begun:
            value, audience = self.pain, Audience.PARTY if self.what == WOUND else Audience.OWNER
        else:
            value, audience = self.peak, Audience.GM
        return Event(
            kind,
            body.id,
            self.what,
            self.cause,
            value,
            fact=told,
            working=working or [],
            audience=audience,
            undiagnosed=not self.diagnosed,
            routine=self.routine and self.pain < CRITICAL and kind is not Kind.CRIPPLED,
        )

    def begin(self, sim: Simulation, body: Body, working: list[Fact] | None = None) -> None:
        self.since, self.phase = sim.now, STACKING  # begun, but in no phase with a timer
        crisis = self.put_pain(0 if self.buildup else self.peak)
        told = fact("harmed.open") if self.open and not self.treated else None
        event = self.event(Kind.HARMED, body, working, told)
        event.crisis = crisis and self.will_cripple(sim.party)
        sim.emit(event)
        self.move_on(sim, body)

    def worsen(
        self, sim: Simulation, body: Body, points: int = 1, working: list[Fact] | None = None
    ) -> None:
        crisis = self.put_pain(self.pain + points)
        event = self.event(Kind.WORSENED if self.progression else Kind.DEEPENED, body, working)
        event.crisis = crisis
        sim.emit(event)

    def put_pain(self, pain: int) -> bool:
        """Set the pain. Says whether that has made it critical while untreated."""
        crisis = self.pain < CRITICAL <= pain < DEADLY and not self.treated
        self.pain = min(pain, DEADLY)
        self.was_critical = self.was_critical or pain >= CRITICAL
        return crisis

    def release_healer(self, sim: Simulation) -> None:
        if self.healer:
            Healers.of(sim.party).free(self.healer)
            self.healer = ""

    def move_on(self, sim: Simulation, body: Body) -> None:
        """Enter whichever phase its figures now call for."""
        if not self.begun:
            return
        if self.buildup and self.pain < self.peak:
            phase = BUILDING
        else:
            self.buildup = None
            phase = WORSENING if self.progression else HEALING
        if phase is self.phase:
            self.retune(sim, body)
        else:
            self.phase = phase
            self.timer.restart(sim.now, self._interval(sim, body))

    def retune(self, sim: Simulation, body: Body) -> None:
        if self.begun:
            self.timer.pace(sim.now, self._interval(sim, body))

    def _interval(self, sim: Simulation, body: Body) -> Fraction | int | None:
        if self.phase is HEALING:
            if self.healing is None:
                return None
            interval = _healing_interval(self.healing, PainScores.of(body).health)
            return interval / self.antidote if self.antidote else interval
        if self.healer or self.phase is STACKING:
            return None
        if self.phase is BUILDING:
            return self.buildup
        if self.progression and self.open and body.scores.exertion in STRENUOUS:
            return self.progression * Fraction(PainRules.of(sim.party).bleeding_on_the_move)
        return self.progression


@lru_cache(maxsize=1024)
def _healing_interval(healing: int, health: int) -> Fraction:
    return healing * health_factor(health)
