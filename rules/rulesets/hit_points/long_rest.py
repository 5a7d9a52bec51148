"""A long rest, which begins by itself when someone sleeps."""

from rules.body import Body
from rules.common.injuries import roll_points
from rules.description import Description, upcoming
from rules.events import Event, Kind
from rules.facts import Fact, fact
from rules.parts import Part, PartyPart
from rules.party import PartyState
from rules.quantities.durations import HOUR
from rules.rulesets.hit_points.effects import ExhaustingEffects
from rules.rulesets.hit_points.exhaustion import FREE, Exhaustion
from rules.rulesets.hit_points.injuries import HitPointInjuries
from rules.rulesets.hit_points.march import ForcedMarch
from rules.rulesets.hit_points.settings import ALL, HitPointRules
from rules.rulesets.hit_points.short_rest import ShortRest
from rules.rulesets.hit_points.standing import at_rest, in_a_fight
from rules.simulation import Simulation
from rules.timers import NEVER

INTERRUPTION = HOUR


class LongRest(Part, tag="long_rest"):
    ends: int = NEVER
    fighting: bool = False  # this rest has been lengthened for the fight that is under way
    hurt_at: int | None = None  # the last damage that lengthened this rest
    finished_at: int | None = None  # the last one

    @property
    def under_way(self) -> bool:
        return self.ends < NEVER

    def begins_at(self, body: Body, party: PartyState) -> int:
        """Work out when the next long rest will begin, if nothing changes."""
        ready = body.scores.exertion == "sleep" and not self.under_way
        if not ready or not HitPointInjuries.of(body).left or in_a_fight(party):
            return NEVER
        return self.allowed_from(party)

    def begin(self, sim: Simulation, body: Body) -> None:
        self.ends = sim.now + HitPointRules.of(sim.party).long_rest
        self.fighting, self.hurt_at = False, None
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=fact("long_rest.begins"), routine=True))

    @property
    def due(self) -> int:
        return self.ends

    def retune(self, sim: Simulation, body: Body) -> None:
        if not self.under_way:
            return
        if not HitPointInjuries.of(body).left:
            self._abandon(sim, body, "zero")
        elif not at_rest(body, sim.party):
            self._abandon(sim, body, "exertion")
        elif self.fighting != in_a_fight(sim.party):
            self.fighting = not self.fighting
            if self.fighting:
                self._lengthen(sim, body, "fight")

    def recover(self, sim: Simulation, body: Body) -> None:
        self.ends, self.finished_at = NEVER, sim.now
        injuries, spoiled = HitPointInjuries.of(body), ExhaustingEffects.of(body).spoil_rest
        healed, working = (0, []) if spoiled else self._heal(sim, body, injuries)
        dice, ShortRest.of(body).spent = ShortRest.of(body).spent, 0
        injuries.temporary = 0
        ForcedMarch.of(body).forget()
        told = fact("long_rest.ends", points=healed, dice=dice, spoiled=spoiled)
        uneventful = not (healed or dice or spoiled)
        sim.emit(Event(Kind.RESTORED, body.id, fact=told, working=working, routine=uneventful))
        if not spoiled:
            Exhaustion.of(body).take_off(sim, body, FREE, 1)

    def note_damage(self, sim: Simulation, body: Body, source: str) -> None:
        self.retune(sim, body)
        counted = self.hurt_at is not None and sim.now < self.hurt_at + INTERRUPTION
        if self.under_way and not (self.fighting or counted):
            self.hurt_at = sim.now
            self._lengthen(sim, body, "damage")

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if not (description.in_full and body.alive):
            return
        if self.under_way:
            description.circumstances.append(fact("on_a_long_rest"))
            description.outlook += upcoming((fact("course.long_rest"), self.ends))
        elif (allowed := self.allowed_from(party)) > party.now:
            description.outlook += upcoming((fact("course.may_rest"), allowed))

    def allowed_from(self, party: PartyState) -> int:
        if self.finished_at is None:
            return party.now
        return max(party.now, self.finished_at + HitPointRules.of(party).rest_gap)

    def _heal(
        self, sim: Simulation, body: Body, injuries: HitPointInjuries
    ) -> tuple[int, list[Fact]]:
        heals = HitPointRules.of(sim.party).long_rest_heals
        if heals == ALL or not injuries.lost:
            return injuries.heal(body, injuries.lost), []
        points, working = roll_points(sim, body, str(sim.now), heals, good=True, purpose="rest")
        return injuries.heal(body, points), working

    def _lengthen(self, sim: Simulation, body: Body, why: str) -> None:
        self.ends += INTERRUPTION
        told = fact("long_rest.lengthened", why=why, seconds=INTERRUPTION)
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=told))

    def _abandon(self, sim: Simulation, body: Body, why: str) -> None:
        self.ends = NEVER
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=fact("long_rest.abandoned", why=why)))


class Bedtime(PartyPart, tag="bedtime"):
    """Begins long rests: after the routine's block, as a layer ends, and after each step.

    A body cannot begin its own, or it would do so before the block that gets it up.
    """

    def due(self, party: PartyState) -> int:
        begins = [LongRest.of(body).begins_at(body, party) for body in _sleepers(party)]
        return min(begins, default=NEVER)

    def pass_second(self, sim: Simulation) -> None:
        for body in _sleepers(sim.party):
            if (rest := LongRest.of(body)).begins_at(body, sim.party) <= sim.now:
                rest.begin(sim, body)
                sim.reckon(body)

    def note_step(self, sim: Simulation) -> None:
        self.pass_second(sim)


def _sleepers(party: PartyState) -> list[Body]:
    return [
        body for body in party.bodies.values() if body.scores.exertion == "sleep" and body.alive
    ]
