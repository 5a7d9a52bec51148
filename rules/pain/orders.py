"""Standing orders: a healer who acts unasked, while the group sleeps."""

from collections.abc import Collection
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.body import Body
from rules.common.injuries import WOUND
from rules.common.weather import Weather
from rules.description import Description
from rules.events import Audience, Event, Kind
from rules.facts import fact
from rules.pain.condition import WORSENING, Condition
from rules.pain.conditions import Conditions
from rules.pain.healers import Healers
from rules.pain.infection_check import care_needed
from rules.pain.survival.starvation import Starvation
from rules.pain.treatment import begin_treatment, healing_feat
from rules.parts import DEAD, UP, PartyPart
from rules.party import PartyState
from rules.simulation import Simulation
from rules.step import CharacterStep
from rules.timers import NEVER

Tends = Literal["bleeding", "wounds", "anything"]
Case = tuple[Body, Condition]

_CASES_PER_VISIT = 10  # weighing this many costs about as much as visiting a body


class Order(Struct):
    tends: Tends
    tried: list[tuple[str, str, int]] = []  # patient, condition and pain
    washes: bool = False

    def covered(self, cases: list[Case]) -> list[Case]:
        """Pick the cases that it covers, treatable or not."""
        if self.tends == "anything":
            return cases
        any_wound = self.tends == "wounds"
        return [
            (patient, each)
            for patient, each in cases
            if each.what == WOUND and (any_wound or each.phase is WORSENING)
        ]

    def forget_all_but(self, cases: list[Case]) -> None:
        if self.tried:
            present = {(patient.id, each.id) for patient, each in cases}
            self.tried = [each for each in self.tried if (each[0], each[1]) in present]

    def untried(self, cases: list[Case]) -> list[Case]:
        """Pick the cases that may still need it, unless it has failed at their present pain."""
        tried = set(self.tried)
        return [
            (patient, each)
            for patient, each in _untreated(cases)
            if (patient.id, each.id, each.pain) not in tried
        ]


class GiveOrder(CharacterStep):
    """Give a healer a standing order or, with no `tends`, withdraw it."""

    do: Literal["order"] = "order"
    tends: Tends | None = None
    washes: bool = False  # first extract, clean and dress what can be

    def affect(self, sim: Simulation, body: Body) -> None:
        orders = Orders.of(sim.party).orders
        former = orders.pop(body.id, None)
        if self.tends:
            orders[body.id] = Order(self.tends, former.tried if former else [], self.washes)
        told = (
            fact("order", tends=self.tends, washes=self.washes)
            if self.tends
            else fact("order.ends")
        )
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=told, audience=Audience.PARTY))


class Orders(PartyPart, tag="orders"):
    orders: dict[str, Order] = {}  # by healer
    next_look: int = NEVER

    def due(self, party: PartyState) -> int:
        return self.next_look

    def note_step(self, sim: Simulation) -> None:
        """Look again in the next second, since a step comes after its own second's orders."""
        if not self.orders.keys().isdisjoint(sim.party.bodies):
            self.next_look = sim.now + 1

    def pass_second(self, sim: Simulation) -> None:
        self.next_look = NEVER
        if not self.orders:
            return
        party, healers = sim.party, Healers.of(sim.party)
        cases: list[Case] = []  # the same for every healer, since a start adds and ends none
        for healer in party.bodies.values():
            if healer.id in self.orders and _can_tend(healer) and not healers.work_of(healer.id):
                order, cases = self.orders[healer.id], cases or _cases_in(party)
                _follow(sim, healer, order, order.covered(cases))

    def split(self, sim: Simulation, leaving: Collection[str]) -> Self:
        return type(self)({who: self.orders.pop(who) for who in leaving if who in self.orders})

    def absorb(self, sim: Simulation, other: Simulation) -> None:
        self.orders |= self.of(other.party).orders

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if description.in_full and body.alive and (order := self.orders.get(body.id)):
            description.circumstances.append(fact(f"duty.{order.tends}"))
            description.circumstances += [fact("washes")] if order.washes else []

    def involved(self, party: PartyState) -> set[str]:
        """The healers, and whoever could keep one of them from another patient."""
        healers = {body.id for body in party.living if body.id in self.orders}
        orders = {self.orders[who].tends: self.orders[who] for who in healers}.values()
        return healers | {body.id for body in party.living if _may_need(body, orders)}

    def covering(self, party: PartyState, patient: Body) -> list[str]:
        """The healers whose orders may have them treat a patient."""
        given = ((body.id, self.orders.get(body.id)) for body in party.living)
        return [who for who, order in given if order and _may_need(patient, [order])]

    def as_known(self, whole: PartyState, known: PartyState, own: Collection[str]) -> Self:
        orders = {
            who: replace(order, tried=[each for each in order.tried if each[0] in own])
            for who in known.bodies
            if (order := self.orders.get(who))
        }
        return type(self)(orders, known.now + 1 if orders else NEVER)


def _may_need(body: Body, orders: Collection[Order]) -> bool:
    if any(order.tends == "anything" for order in orders):
        return bool(Conditions.of(body).conditions or Weather.of(body).exposures)
    cases = [(body, each) for each in Conditions.of(body).conditions]
    return any(_untreated(order.covered(cases)) for order in orders)


def _can_tend(healer: Body) -> bool:
    return healer.state is UP and healer.scores.of_the_party


def _cases_in(party: PartyState) -> list[Case]:
    """List every condition of the living who share the party's care."""
    return [
        (body, each)
        for body in party.bodies.values()
        if body.state is not DEAD and body.scores.of_the_party
        for each in Conditions.of(body).conditions
    ]


def _follow(sim: Simulation, healer: Body, order: Order, cases: list[Case]) -> None:
    """Begin on the most urgent of the cases that the healer has any chance with."""
    if order.washes:
        _wash(sim)
    order.forget_all_but(cases)
    if not cases:
        return
    sim.work += len(cases) // _CASES_PER_VISIT
    for patient, condition in sorted(order.untried(cases), key=_urgency, reverse=True):
        if not condition.why_untreatable and (feat := healing_feat(condition, healer)).chance():
            order.tried.append((patient.id, condition.id, condition.pain))
            begin_treatment(sim, patient, condition, healer, feat, f"{condition.id}@{sim.now}")
            _note_start(sim, patient, condition)
            return


def _wash(sim: Simulation) -> None:
    for patient in sim.party.living:
        if patient.scores.of_the_party:
            for care in list(care_needed(patient)):
                care.affect(sim, patient)


def _note_start(sim: Simulation, patient: Body, condition: Condition) -> None:
    """Do all that `sim.retune` would, now that a treatment has begun and no more."""
    condition.retune(sim, patient)
    if (hunger := Starvation.of(patient)).rate:  # its debt is stored as of the last retuning
        hunger.retune(sim, patient)
    patient.schedule()


def _untreated(cases: list[Case]) -> list[Case]:
    return [case for case in cases if not (case[1].treated or case[1].mended)]


def _urgency(case: Case) -> tuple[bool, int]:
    """Rank by what a healer can see: the choice must not give away an undiagnosed course."""
    _, condition = case
    return condition.diagnosed and condition.phase is WORSENING, condition.pain
