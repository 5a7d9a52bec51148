"""One pool of Damage Points, and the wounds, spells and infection that move it."""

from fractions import Fraction
from math import ceil
from typing import Any, Self

from msgspec import Struct, field

from rules.body import Body
from rules.common.injuries import WOUND, Loss, wound_event
from rules.description import Badge, Description, LastingHarm, upcoming
from rules.events import Event, Kind
from rules.facts import Fact, fact
from rules.pain.attack import Harm
from rules.pain.condition import INFECTION
from rules.pain.infection_check import LEVELS, OpenWound, Tags, WatchedInjuries
from rules.pain.injuries import roll_fall_points
from rules.parts import State
from rules.party import PartyState
from rules.quantities.durations import DAY
from rules.refusal import Impossible
from rules.rulesets.damage_points.infection import MILD, Infection
from rules.rulesets.damage_points.settings import PointRules, PointScores
from rules.simulation import Simulation
from rules.timers import NEVER, Timer, earliest

MOST_WOUNDS = 1000  # with the scars, which come only of wounds


class Spell(Struct):
    """Magic that restores its points one by one."""

    began: int
    over: int
    points: int
    given: int = 0

    @property
    def due(self) -> int:
        return self.began + ceil(Fraction((self.given + 1) * self.over, self.points))


class Scar(Struct):
    id: str
    cause: str


class PointInjuries(WatchedInjuries, tag="damage_points"):
    reading_choices = {"infection": (None, *LEVELS)}

    wounds: list[Loss] = []  # oldest first
    wasted: int = 0  # points lost to infection, which come back last
    healing: Timer = field(default_factory=Timer)
    spells: list[Spell] = []
    infection: Infection | None = None
    scars: list[Scar] = []

    @property
    def due(self) -> int:
        fever = self.infection.due if self.infection else NEVER
        return min(self.healing.due, self.watch.due, fever, earliest(self.spells))

    @property
    def missing(self) -> int:
        return self.wasted + sum([wound.points for wound in self.wounds])

    @property
    def infected(self) -> bool:
        return self.infection is not None

    def state(self, body: Body, party: PartyState) -> State:
        dp = PointScores.of(body).max_dp - self.missing
        if dp <= PointRules.of(party).death_at:
            return State.DEAD
        prostrate = self.infection is not None and self.infection.toll.downs
        return State.DOWN if dp <= 0 or prostrate else State.UP

    def losses(self) -> list[Loss]:
        return self.wounds

    def share_lost(self, body: Body) -> Fraction:
        return Fraction(self.missing, PointScores.of(body).max_dp)

    def readings(self, body: Body) -> dict[str, Any]:
        scores = PointScores.of(body)
        halved = self.infection and self.infection.toll.halves_endurance
        return {
            "dp": scores.max_dp - self.missing,
            "endurance": (scores.endurance + 1) // 2 if halved else scores.endurance,
            "infection": LEVELS[self.infection.level] if self.infection else None,
            "scars": [scar.cause for scar in self.scars],
        }

    def limits(self, body: Body) -> dict[str, int]:
        scores = PointScores.of(body)
        return {"dp": scores.max_dp, "endurance": scores.endurance}

    def causes(self) -> list[str]:
        return [*super().causes(), *(scar.cause for scar in self.scars)]

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if description.in_full:
            description.scars += [LastingHarm(scar.id, WOUND, scar.cause) for scar in self.scars]
            description.named["scars"] = description.scars
        if description.in_full and body.alive:
            description.outlook += upcoming(
                (fact("course.regains"), self.healing.due),
                (fact("course.magic"), earliest(self.spells)),
                (fact("course.infection"), self.infection.due if self.infection else NEVER),
            )
            if self.infection:
                told = fact("badge.infection", level=LEVELS[self.infection.level])
                description.badges.append(Badge(told, "danger"))
                description.remarks.append(self.infection.toll.fact)
                description.moves.append("cure")
        super().describe(description, body, party)

    def retune(self, sim: Simulation, body: Body) -> None:
        slowing = self.infection.toll.slows_healing if self.infection else 1
        interval = slowing * PointRules.of(sim.party).natural_healing if slowing else None
        self.healing.run_while(self.missing > 0, sim.now, interval)

    def recover(self, sim: Simulation, body: Body) -> None:
        if self.healing.due <= sim.now:
            self.healing.repeat(sim.now)
            sim.emit(Event(Kind.RESTORED, body.id, fact=fact("regains"), routine=True))
            self._restore(sim, body, 1, by_magic=False)
        for spell in self.spells:
            given = min(spell.points, (sim.now - spell.began) * spell.points // spell.over)
            points, spell.given = given - spell.given, given
            self._regain_by_magic(sim, body, points)
        self.spells = [spell for spell in self.spells if spell.given < spell.points]
        self.retune(sim, body)

    def harm(self, sim: Simulation, body: Body) -> None:
        if self.infection and self.infection.due <= sim.now:
            self._suffer_day(sim, body, self.infection)
        alive = self.state(body, sim.party) is not State.DEAD
        if alive and self.watch.due <= sim.now and (caught := self.watch.check(sim, body)):
            level, working = caught
            before = self.infection.level if self.infection else None
            self.infection = self.infection or Infection(level, sim.now, sim.now + DAY)
            self.infection.level = max(self.infection.level, level)
            sim.emit(self.infection.news(body, before, working))
        self.retune(sim, body)

    def take_fall(self, sim: Simulation, body: Body, fall: Harm, *, is_open: bool) -> None:
        points, working = roll_fall_points(sim, body, fall, PointScores.of(body).max_dp)
        self.wound(sim, body, Loss(fall.id, sim.cause, points, scars=is_open), working)

    def wound(
        self,
        sim: Simulation,
        body: Body,
        blow: Loss,
        working: list[Fact],
        tags: Tags = (),
        *,
        mending: bool = False,
    ) -> None:
        """Take a blow. One that can scar is an open wound."""
        if not blow.points:
            sim.emit(wound_event(Kind.SPARED, body, blow.cause, working=working))
            return
        self.check_room()
        if blow.scars:
            checked = not mending and PointRules.of(sim.party).infection != "off"
            self.watch.add(sim.now, OpenWound(blow.id, blow.cause, tags, checked))
        self.take_damage(sim, body, blow, working)
        sim.note_damage(body, blow.id)

    def take_damage(self, sim: Simulation, body: Body, blow: Loss, working: list[Fact]) -> None:
        blow.since = sim.now
        self.wounds.append(blow)
        told = fact("points_lost", points=blow.points, kind="open" if blow.scars else "closed")
        sim.emit(wound_event(Kind.DAMAGED, body, blow.cause, told, working))
        self.retune(sim, body)

    def check_room(self) -> None:
        if len(self.wounds) + len(self.scars) >= MOST_WOUNDS:
            raise Impossible("too_many_wounds", "who", most=MOST_WOUNDS)

    def heal(self, sim: Simulation, body: Body, points: int) -> None:
        self._restore(sim, body, points, by_magic=True)

    def regain(self, sim: Simulation, body: Body, points: int) -> None:
        self._regain_by_magic(sim, body, points)
        self.retune(sim, body)

    def remove(self, sim: Simulation, body: Body, target: str) -> bool:
        if target == INFECTION and self.infection:
            self.infection = None
            sim.emit(Event(Kind.GONE, body.id, INFECTION))
            return True
        traces = [*self.wounds, *self.scars, *filter(None, [self.watch.forget(target)])]
        causes = [each.cause for each in traces if each.id == target]  # type: ignore[attr-defined]
        self.wounds = [wound for wound in self.wounds if wound.id != target]
        self.scars = [scar for scar in self.scars if scar.id != target]
        if causes:
            sim.emit(Event(Kind.GONE, body.id, WOUND, causes[0]))
        return bool(causes)

    def restored(self) -> Self:
        return type(self)(scars=self.scars)

    def _suffer_day(self, sim: Simulation, body: Body, infection: Infection) -> None:
        if loss := infection.toll.daily_loss:
            self.wasted += loss
            sim.emit(Event(Kind.DAMAGED, body.id, INFECTION, fact=fact("wasted", points=loss)))
        if self.state(body, sim.party) is not State.DEAD:
            infection.end_day(sim, body, lodged=self.watch.lodged)
        if infection.level < MILD:
            self.infection = None

    def _regain_by_magic(self, sim: Simulation, body: Body, points: int) -> None:
        if points := min(points, self.missing):
            told = fact("regains.magic", points=points)
            sim.emit(Event(Kind.RESTORED, body.id, fact=told, routine=True))
            self.heal(sim, body, points)

    def _restore(self, sim: Simulation, body: Body, points: int, *, by_magic: bool) -> None:
        while points and self.wounds:
            wound = self.wounds[0]
            taken = min(points, wound.points)
            wound.points, points = wound.points - taken, points - taken
            wound.scars = wound.scars and not by_magic
            if not wound.points:
                del self.wounds[0]
                if wound.scars:
                    self.scars.append(Scar(wound.id, wound.cause))
                told = fact("gone.scar") if wound.scars else None
                sim.emit(wound_event(Kind.GONE, body, wound.cause, told))
        self.wasted = max(0, self.wasted - points)
