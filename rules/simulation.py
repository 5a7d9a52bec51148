"""The loop. It jumps from one due second to the next, and never ticks.

    sim = Simulation(PartyState.begin("party", RULESETS["totte"]), Dice("seed"))
    sim.perform(read_step("totte", {"do": "arrive", "who": "ada"}))
    sim.perform(TotteWound(who="ada", id="cut", kind="open", strength=5))
    sim.advance(3 * HOUR)
    sim.events

Within one second, the party's parts act in the order in which the ruleset lists them. The steps
entered for that second come last.
"""

from collections.abc import Callable
from typing import Protocol

from rules.body import Body
from rules.events import Audience, Event, Kind
from rules.parts import DEAD, DOWN, UP
from rules.party import PartyState
from rules.quantities.dice import Dice
from rules.refusal import Impossible
from rules.timers import NEVER

_STATE_EVENTS = {UP: Kind.UP, DOWN: Kind.DOWN, DEAD: Kind.DIED}


class Performable(Protocol):
    @property
    def id(self) -> str: ...
    def apply(self, sim: "Simulation") -> None: ...


class Simulation:
    """A party's state with dice, which performs steps and lets time pass."""

    def __init__(
        self, party: PartyState, dice: Dice, parties: dict[str, PartyState] | None = None
    ) -> None:
        self.party = party
        self.dice = dice
        self.parties = parties or {party.id: party}
        self.events: list[Event] = []
        self.work = 0  # roughly, bodies visited
        self.keeps_trails = True  # for the charts, which show no rehearsal
        self.cause = ""  # the id that gives its name to the harm of the step being performed
        self.plan = ""  # the id of the plan being carried out
        self.entry = 0  # the log entry being performed

    @property
    def now(self) -> int:
        return self.party.now

    def advance(
        self,
        until: int,
        budget: int = NEVER,
        enough: Callable[[list[Event]], object] | None = None,
    ) -> None:
        """Move on to `until`, with all that falls due then.

        It ends sooner, after a whole second, once `work` has reached the budget or that second's
        events are `enough`.
        """
        party = self.party
        while (due := party.due) <= until:
            if self.work >= budget:
                return
            told = len(self.events)
            party.now, party.last_entry = due, 0
            self.work += 1
            for part in party.parts:
                part.pass_second(self)
            if enough and enough(self.events[told:]):
                return
        if until > party.now:
            party.now, party.last_entry = until, 0

    def perform(self, step: Performable, entry: int = 0, cause: str = "") -> None:
        self.entry, self.cause = entry, cause or step.id
        try:
            step.apply(self)
        finally:
            self.entry = 0
        self.note_step()

    def note_step(self) -> None:
        for part in self.party.parts:
            part.note_step(self)

    def emit(self, event: Event) -> None:
        party = self.party
        event.at, event.party = party.now, party.id
        event.entry, event.plan = self.entry, self.plan
        body = party.bodies.get(event.who)
        if body.scores.hidden if body else party.unseen:
            event.audience = Audience.GM
        self.events.append(event)

    def member(self, who: str, field: str = "who") -> Body:
        if who not in self.party.bodies:
            raise Impossible("elsewhere", field)
        return self.party.bodies[who]

    def living(self, who: str, field: str = "who") -> Body:
        body = self.member(who, field)
        if not body.alive:
            raise Impossible("dead", field)
        return body

    def retune(self, *bodies: Body) -> None:
        """Take in a change that may bear on any of these bodies' timers, or the party's."""
        for body in bodies:
            if body.alive:
                self._retune_parts(body)
                self.reckon(body)
        for part in self.party.parts:
            part.retune(self)

    def retune_all(self) -> None:
        living = self.party.living
        self.work += len(living)
        self.retune(*living)

    def reckon(self, body: Body) -> None:
        """Work out whether a body is up, down or dead, and when it is next due."""
        vitals = body.reckoned = body.vitals
        state = self.party.state_of(body, vitals)
        if state is not body.state:
            body.state = state
            self.emit(Event(_STATE_EVENTS[state], body.id, audience=Audience.PARTY))
            for part in self.party.parts:
                part.note_state(self)
        if state is DOWN and body.stop_exerting():
            self._retune_parts(body)
            body.reckoned = body.vitals
        if self.keeps_trails:
            body.note_reading(self.party.now)
        body.schedule()

    def note_damage(self, body: Body, source: str) -> None:
        for part in body.parts:
            part.note_damage(self, body, source)

    def elsewhere(self, party: PartyState) -> "Simulation":
        """Another party's simulation, whose events are told with this one's."""
        other = Simulation(party, self.dice, self.parties)
        other.events = self.events
        return other

    def _retune_parts(self, body: Body) -> None:
        for part in body.parts:
            part.retune(self, body)
