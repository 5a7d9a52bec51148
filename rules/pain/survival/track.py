from typing import Any, ClassVar, Self

from rules.body import Body
from rules.common.supplies import Supplies, draws_on_stock
from rules.description import Ailment, Description, Trend, hedge
from rules.events import Event, Kind
from rules.facts import fact
from rules.pain.describing import Course
from rules.pain.scale import DEADLY, PENALTIES, penalty_of
from rules.parts import DEAD, UP, Part, State, Vitals
from rules.party import PartyState
from rules.simulation import Simulation
from rules.timers import NEVER


class Track(Part):
    """Pain that every character can have once: absent at 0, and death at 6."""

    name: ClassVar[str]
    routine: ClassVar[bool] = False
    mental: ClassVar[bool] = False
    stock: ClassVar[str] = ""  # the one that keeps it off

    pain: int = 0
    feats: str = ""  # if set, the only feats that its penalty bears on

    @property
    def penalty(self) -> int:
        return penalty_of(self.pain)

    def put_pain(self, sim: Simulation, body: Body, pain: int) -> None:
        """Stand at exactly this pain, at the GM's word, with no unfinished point."""
        raise NotImplementedError

    def course(self, body: Body, party: PartyState) -> Course:
        """What it does next, and when, if nobody steps in."""
        raise NotImplementedError

    def state(self, body: Body, party: PartyState) -> State:
        return DEAD if self.pain >= DEADLY else UP

    def add_to(self, vitals: Vitals) -> None:
        vitals.burden += PENALTIES[self.pain]

    def penalties(self) -> list[Self]:
        return [self]

    def named_readings(self) -> dict[str, dict[str, Any]]:
        return {"pain": {self.name: self.pain}}

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if description.in_full and body.alive and (self.pain or self.due < NEVER):
            ailment = self.ailment(body, party)
            if self.pain or (ailment.course and ailment.trend is not Trend.HEALING):
                description.ailments.append(ailment)

    def ailment(self, body: Body, party: PartyState) -> Ailment:
        severity = fact("level", pain=self.pain) if self.pain else fact("none_yet")
        ailment = Ailment(self.name, self.name, severity=severity, pain=self.pain, feats=self.feats)
        ailment.penalty, ailment.tiring = -self.penalty, self.routine
        ailment.trend, ailment.course = self.course(body, party)
        if self.stock:
            ailment.looming = not self.pain
            stock = Supplies.of(party).stocks.get(self.stock)
            if stock and draws_on_stock(body) and getattr(body.scores, self.stock):
                hedge(ailment.course, stock.due, fact("proviso.ration"))
        return ailment

    def remove(self, sim: Simulation, body: Body, target: str) -> bool:
        if target == self.name:
            self.put_pain(sim, body, 0)
        return target == self.name

    def narrow(self, sim: Simulation, body: Body, target: str, feats: str) -> bool:
        if target == self.name:
            self.feats = feats
            sim.emit(Event(Kind.RULING, body.id, self.name, fact=fact("narrowed", feats=feats)))
        return target == self.name

    def move_to(self, sim: Simulation, body: Body, pain: int, *, crisis: bool = False) -> None:
        if pain == self.pain:
            return
        if pain > self.pain:
            kind = Kind.DEEPENED if self.pain else Kind.HARMED
        else:
            kind = Kind.EASED if pain else Kind.GONE
        self.pain = pain
        if not pain:
            self.feats = ""
        sim.emit(Event(kind, body.id, self.name, value=pain, routine=self.routine, crisis=crisis))


def tracks_of(body: Body) -> list[Track]:
    return [part for part in body.parts if isinstance(part, Track)]


def track_of(body: Body, name: str) -> Track | None:
    return next((track for track in tracks_of(body) if track.name == name), None)
