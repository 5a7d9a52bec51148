"""Levels of exhaustion, and the saves that they lower and that ward them off."""

from typing import Any, NamedTuple

from rules.body import Body
from rules.common.effects.course import Effects
from rules.description import Ailment, Badge, Description
from rules.events import FATAL, Audience, Event, Kind
from rules.facts import Fact, fact
from rules.parts import Part, Vitals
from rules.party import PartyState
from rules.quantities.dice import Die
from rules.rulesets.hit_points.settings import HitPointScores
from rules.simulation import Simulation

PENALTY_PER_LEVEL = 2
LAST_LEVEL = FATAL - 1

# Levels are free, or else bound to a want and beyond the reach of rest.
FREE, HUNGER, THIRST, AIR = LEVEL_SORTS = ("exhaustion", "hunger", "thirst", "suffocation")


class LevelPenalty(NamedTuple):
    penalty: int
    mental: bool = False
    feats: str = ""


class Exhaustion(Part, tag="exhaustion"):
    """The free levels and the bound ones. Effects keep those that they hold."""

    levels: dict[str, int] = {}  # by sort; none is 0

    def total(self, body: Body, known_to: Audience = Audience.GM) -> int:
        held = [each.level for each in Effects.of(body).effects if each.terms.audience <= known_to]
        return sum(self.levels.values()) + sum(held)

    def _known(self, body: Body) -> int:
        return self.total(body, Audience.OWNER)

    def on_d20(self, body: Body) -> int:
        """What exhaustion adds to every d20 test; zero or below."""
        return -PENALTY_PER_LEVEL * self.total(body)

    def add(
        self,
        sim: Simulation,
        body: Body,
        what: str,
        working: list[Fact] | None = None,
        levels: int = 1,
    ) -> None:
        """Add levels. They are bound to `what` brought them if that is a want, and else free."""
        sort = what if what in LEVEL_SORTS else FREE
        self.levels[sort] = self.levels.get(sort, 0) + levels
        known, total = self._known(body), self.total(body)
        event = Event(Kind.DEEPENED, body.id, what, value=min(known, FATAL))
        event.fact, event.working = fact("exhaustion.gained", levels=levels), working or []
        event.crisis = known == total == LAST_LEVEL
        sim.emit(event)
        if known < total and total >= LAST_LEVEL:
            # Only a secret effect makes it so grave, so the stop for it is secret too.
            grave = Event(Kind.DEEPENED, body.id, what, value=min(total, FATAL), untold=True)
            grave.crisis, grave.audience = total == LAST_LEVEL, Audience.GM
            sim.emit(grave)

    def resist(self, sim: Simulation, body: Body, what: str, die: Die, figure: int) -> None:
        """Roll a Constitution save, or gain a level."""
        face = sim.dice.roll(die, body.id, f"{what}@{sim.now}")
        bonus = HitPointScores.of(body).save_con + self.on_d20(body)
        told = Effects.of(body).as_told(sim, body, bonus)
        working = [fact("save", ability="con", face=face, bonus=told, figure=figure)]
        if face + bonus >= figure:
            sim.emit(Event(Kind.SPARED, body.id, what, working=working, routine=True))
        else:
            self.add(sim, body, what, working)

    def take_off(self, sim: Simulation, body: Body, sort: str, most: int = FATAL) -> int:
        """Take off levels of one sort, all unless told otherwise. Gives how many there were."""
        if taken := min(most, self.levels.get(sort, 0)):
            self.levels[sort] -= taken
            if not self.levels[sort]:
                del self.levels[sort]
            told = fact("exhaustion.lost", levels=taken, sort=sort)
            sim.emit(Event(Kind.EASED, body.id, sort, value=self._known(body), fact=told))
        return taken

    def unbind(self, sim: Simulation, body: Body, want: str) -> None:
        """Set free the levels that are bound to a want, so that rest can take them off."""
        if freed := self.levels.pop(want, 0):
            self.levels[FREE] = self.levels.get(FREE, 0) + freed
            told = fact("exhaustion.freed", levels=freed, want=want)
            sim.emit(Event(Kind.EASED, body.id, want, value=self._known(body), fact=told))

    @property
    def burden(self) -> int:
        return PENALTY_PER_LEVEL * sum(self.levels.values())

    def add_to(self, vitals: Vitals) -> None:
        vitals.burden += self.burden
        vitals.weariness += self.burden

    def penalties(self) -> list[LevelPenalty]:
        return [LevelPenalty(self.burden)] if self.levels else []

    def readings(self, body: Body) -> dict[str, Any]:
        return {"exhaustion": self.total(body)}

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if not description.in_full:
            return
        total = description.readings["exhaustion"] = self.total(body, description.audience)
        if not (total and body.alive):
            return
        for sort in filter(self.levels.__contains__, LEVEL_SORTS):
            levels = self.levels[sort]
            ailment = Ailment(sort, sort, severity=fact("exhaustion.levels", levels=levels))
            ailment.badges.append(Badge(fact(f"badge.until.{sort}")))
            description.ailments.append(ailment)
        tone = "danger" if total >= LAST_LEVEL else "warning"
        description.badges.append(Badge(fact("badge.exhaustion", level=total), tone))
        toll = fact("exhaustion.toll", penalty=-PENALTY_PER_LEVEL * total, fatal=FATAL)
        description.remarks.append(toll)

    def remove(self, sim: Simulation, body: Body, target: str) -> bool:
        return bool(self.take_off(sim, body, target))
