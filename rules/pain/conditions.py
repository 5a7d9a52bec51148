"""All of a character's conditions: how they come, pass and add up."""

from typing import Any, Self

from rules.body import Body
from rules.common.effects.contagion import Contagion
from rules.common.marks import AILMENT, Mark, Marks
from rules.description import Description, Hurt
from rules.events import Audience, Kind
from rules.facts import Fact, fact
from rules.pain.condition import HEALING, INCUBATING, INFECTION, STACKING, UNCAUSED, Condition
from rules.pain.describing import ailments_of
from rules.pain.scale import DEADLY, PENALTIES
from rules.parts import DEAD, UP, Part, State, Vitals
from rules.party import PartyState
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.timers import NEVER

MOST_CONDITIONS = 500
# A body with this many conditions costs about as much again to visit as one with none.
_CONDITIONS_PER_VISIT = 25


class Conditions(Part, tag="conditions"):
    conditions: list[Condition] = []  # oldest first

    def get(self, target: str) -> Condition | None:
        for each in self.conditions:
            if each.id == target:
                return each
        return None

    def present(self, target: str) -> Condition:
        if not (condition := self.get(target)):
            raise Impossible("absent", "target")
        return condition

    def of_sort(self, what: str) -> list[Condition]:
        """List the conditions that go by their sort alone, such as each hour's frostbite."""
        return [each for each in self.conditions if each.what == what and not each.cause]

    def check_room(self, name: str) -> None:
        """Refuse one too many. The weather's do not count, or they could keep off a blow."""
        if self.get(name):
            raise Impossible("id_taken", "id")
        if sum(not each.routine for each in self.conditions) >= MOST_CONDITIONS:
            raise Impossible("too_many_conditions", "who", most=MOST_CONDITIONS)

    def afflict(
        self, sim: Simulation, body: Body, new: Condition, working: list[Fact], delay: int = 0
    ) -> None:
        self.conditions.append(new)
        new.since = sim.now
        if delay or not new.diagnosed:
            # The working gives the strength and the peak away, so only the GM's event has it.
            sim.emit(new.event(Kind.INCUBATING, body, working))
        if delay:
            new.timer.restart(sim.now, delay)
        else:
            new.begin(sim, body, working if new.diagnosed else None)

    def ease(self, sim: Simulation, body: Body, condition: Condition, points: int = 1) -> None:
        if condition.pain >= points:
            condition.pain -= points
            sim.emit(condition.event(Kind.EASED, body))
            return
        self.end(sim, body, condition)
        if condition.will_cripple(sim.party):
            mark = Mark(f"{condition.id}!", condition.what, condition.cause)
            mark.mental, mark.diagnosed = condition.mental, condition.diagnosed
            Marks.of(body).leave(mark, adds_up=condition.routine)
            told = fact("crippled", mental=mark.mental)
            crippled = condition.event(Kind.CRIPPLED, body, told=told)
            crippled.value, crippled.audience = mark.penalty, Audience.OWNER
            sim.emit(crippled)

    def heal_by_magic(self, sim: Simulation, body: Body, condition: Condition, points: int) -> None:
        """Take points off. It counts as a successful treatment: no more worsening, and no mark."""
        condition.treated, condition.buildup, condition.progression = True, None, None
        condition.release_healer(sim)
        if condition.phase is not STACKING:
            condition.move_on(sim, body)
        if condition.begun or points > condition.peak:
            self.ease(sim, body, condition, points)
        else:
            condition.peak -= points

    def end(self, sim: Simulation, body: Body, condition: Condition) -> None:
        self.conditions = [each for each in self.conditions if each is not condition]
        condition.timer.stop()
        sim.emit(condition.event(Kind.GONE, body))
        condition.release_healer(sim)
        Contagion.of(body).end(condition.id, recovered=condition.begun)

    @property
    def due(self) -> int:
        soonest = NEVER
        for each in self.conditions:
            if each.timer.due < soonest:
                soonest = each.timer.due
        return soonest

    def retune(self, sim: Simulation, body: Body) -> None:
        for condition in self.conditions:
            condition.retune(sim, body)

    def recover(self, sim: Simulation, body: Body) -> None:
        sim.work += len(self.conditions) // _CONDITIONS_PER_VISIT
        for condition in self._due(sim.now):
            if condition.phase is HEALING:
                condition.mended = True
                condition.timer.repeat(sim.now)
                self.ease(sim, body, condition)

    def harm(self, sim: Simulation, body: Body) -> None:
        for condition in self._due(sim.now):
            if not condition.begun:
                condition.begin(sim, body)
            elif condition.phase is not HEALING:
                condition.timer.repeat(sim.now)
                condition.worsen(sim, body)
                condition.move_on(sim, body)

    def state(self, body: Body, party: PartyState) -> State:
        for each in self.conditions:
            if each.pain >= DEADLY:
                return DEAD
        return UP

    def add_to(self, vitals: Vitals) -> None:
        burden = waiting = 0
        for each in self.conditions:
            burden += PENALTIES[each.pain]
            if each.phase is INCUBATING:
                waiting += 1
            if each.what == INFECTION:
                vitals.infected = True
        vitals.burden += burden
        vitals.ails |= waiting < len(self.conditions)
        vitals.brewing |= waiting > 0

    def penalties(self) -> list[Condition]:
        return self.conditions

    def lasting_penalty(self, party: PartyState) -> int:
        bound = 0
        for each in self.conditions:
            if each.mended and each.will_cripple(party):
                bound += 1
        return bound

    def named_readings(self) -> dict[str, dict[str, Any]]:
        """Give each one's pain; for a sort that has no cause, a list of pains."""
        pains: dict[str, Any] = {sort: [] for sort in UNCAUSED}
        for each in reversed(self.conditions):
            if not each.cause:
                pains[each.what].insert(0, each.pain)
            elif each.begun:
                pains[f"#{each.cause}"] = pains[f"#{each.id}"] = each.pain
        return {"pain": pains}

    def hurts(self) -> dict[str, Hurt]:
        return {c.id: Hurt(c.what, c.cause, c.begun, c.since, c.pain) for c in self.conditions}

    def causes(self) -> list[str]:
        return [each.cause for each in self.conditions]

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if body.alive:
            description.ailments += ailments_of(self.conditions, description.audience, body, party)

    def remove(self, sim: Simulation, body: Body, target: str) -> bool:
        named = [each for each in self.conditions if target in (each.id, each.what)]
        for condition in named:
            self.end(sim, body, condition)
        return bool(named)

    def diagnose(self, sim: Simulation, body: Body, target: str, *, diagnosed: bool) -> bool:
        if condition := self.get(target):
            condition.diagnosed = diagnosed
            told = fact("diagnosed" if diagnosed else "undiagnosed")
            event = condition.event(Kind.RULING, body, told=told)
            if not diagnosed:
                event.audience = Audience.GM
            sim.emit(event)
        return bool(condition)

    def narrow(self, sim: Simulation, body: Body, target: str, feats: str) -> bool:
        if condition := self.get(target):
            condition.feats = feats
            sim.emit(condition.event(Kind.RULING, body, told=fact("narrowed", feats=feats)))
        return bool(condition)

    def as_felt(self) -> Self:
        # By when they began: the order in which they were caught is part of the secret.
        begun = sorted((each for each in self.conditions if each.begun), key=lambda c: c.since)
        return type(self)([each if each.diagnosed else _symptoms(each) for each in begun])

    def _due(self, now: int) -> list[Condition]:
        return [each for each in self.conditions if each.timer.due <= now]


def _symptoms(condition: Condition) -> Condition:
    """What is felt of an undiagnosed condition. With no course to go by, it stays as it is."""
    return Condition(
        condition.id,
        AILMENT,
        peak=condition.pain,
        mental=condition.mental,
        since=condition.since,
        phase=HEALING,
        pain=condition.pain,
        mended=not condition.healer and bool(condition.why_untreatable),
        healer=condition.healer,
        diagnosed=False,
        feats=condition.feats,
    )
