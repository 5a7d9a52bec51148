"""A short rest, and the hit dice that are spent at its end."""

from typing import Any

from rules.body import Body
from rules.description import Description, upcoming
from rules.events import Event, Kind
from rules.facts import Fact, fact
from rules.parts import Part
from rules.party import PartyState
from rules.quantities.dice import Die
from rules.rulesets.hit_points.injuries import HitPointInjuries
from rules.rulesets.hit_points.settings import LARGEST_HIT_DIE, HitPointRules, HitPointScores
from rules.rulesets.hit_points.standing import at_rest, in_a_fight
from rules.simulation import Simulation
from rules.timers import NEVER

HIT_DIE = Die("hit_die", LARGEST_HIT_DIE, good_high=True)  # each character has their own size


class ShortRest(Part, tag="short_rest"):
    spent: int = 0  # hit dice
    ends: int = NEVER
    to_spend: int = 0  # at most, at its end

    @property
    def under_way(self) -> bool:
        return self.ends < NEVER

    def unspent(self, body: Body) -> int:
        return HitPointScores.of(body).hit_dice - self.spent

    def obstacle(self, body: Body, party: PartyState) -> str | None:
        """The code of the refusal, if they cannot begin one now."""
        if not HitPointInjuries.of(body).left:
            return "rests_at_zero"
        if in_a_fight(party):
            return "rests_in_a_fight"
        return "rests_already" if self.under_way else None

    def obstacle_to_spending(self, body: Body, party: PartyState) -> str | None:
        """The code of the refusal, if they cannot spend a hit die at once."""
        if (obstacle := self.obstacle(body, party)) not in (None, "rests_already"):
            return obstacle
        if not self.unspent(body):
            return "no_hit_dice"
        return None if body.missing else "whole_already"

    def spend(self, body: Body, face: int) -> tuple[int, Fact]:
        """Spend a hit die that fell so. Gives the points that it healed, and the working."""
        scores = HitPointScores.of(body)
        points = max(1, face + scores.con)
        self.spent += 1
        working = fact("hit_die", sides=scores.hit_die, face=face, con=scores.con, points=points)
        return HitPointInjuries.of(body).heal(body, points), working

    def begin(self, sim: Simulation, body: Body, dice: int) -> None:
        length = HitPointRules.of(sim.party).short_rest
        self.ends, self.to_spend = sim.now + length, dice
        body.stop_exerting()
        told = fact("short_rest.begins", seconds=length, dice=dice)
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=told))

    @property
    def due(self) -> int:
        return self.ends

    def retune(self, sim: Simulation, body: Body) -> None:
        self.spent = min(self.spent, HitPointScores.of(body).hit_dice)
        if not self.under_way:
            return
        if in_a_fight(sim.party):
            self._break_off(sim, body, "fight")
        elif not HitPointInjuries.of(body).left:
            self._break_off(sim, body, "zero")
        elif not at_rest(body, sim.party):
            self._break_off(sim, body, "exertion")

    def recover(self, sim: Simulation, body: Body) -> None:
        injuries, scores = HitPointInjuries.of(body), HitPointScores.of(body)
        die, healed = HIT_DIE._replace(sides=scores.hit_die), 0
        rolls: list[Fact] = []
        while injuries.lost and self.unspent(body) and len(rolls) < self.to_spend:
            face = sim.dice.roll(die, body.id, f"{len(rolls)}@{sim.now}")
            points, working = self.spend(body, face)
            rolls.append(working)
            healed += points
        self.ends, self.to_spend = NEVER, 0
        told = fact("short_rest.ends", dice=len(rolls), points=healed)
        sim.emit(Event(Kind.RESTORED, body.id, fact=told, working=rolls))

    def note_damage(self, sim: Simulation, body: Body, source: str) -> None:
        if self.under_way:
            self._break_off(sim, body, "damage")

    def readings(self, body: Body) -> dict[str, Any]:
        return {"hit_dice": self.unspent(body)}

    def limits(self, body: Body) -> dict[str, int]:
        return {"hit_dice": HitPointScores.of(body).hit_dice}

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if not (description.in_full and body.alive):
            return
        if self.under_way:
            dice = min(self.to_spend, self.unspent(body))
            description.circumstances.append(fact("on_a_short_rest"))
            description.outlook += upcoming((fact("course.short_rest", dice=dice), self.ends))
        elif body.missing and self.unspent(body) and not self.obstacle(body, party):
            description.moves.append("short_rest")
        if not self.obstacle_to_spending(body, party):
            description.moves.append("hit_die")

    def _break_off(self, sim: Simulation, body: Body, why: str) -> None:
        self.ends, self.to_spend = NEVER, 0
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=fact("short_rest.broken", why=why)))
