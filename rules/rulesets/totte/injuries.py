"""Totte's wounds, which bleed, fester and heal one by one."""

from typing import Literal, Self

from pydantic import model_validator

from rules.body import Body
from rules.common.attacks import WoundStep
from rules.common.effects.steps import GiveEffect
from rules.common.injuries import WOUND, wound_event
from rules.events import Event, Kind
from rules.pain.attack import Attack, Harm, strength_or_pain
from rules.pain.condition import INFECTION, Condition
from rules.pain.conditions import Conditions
from rules.pain.infection_check import OpenWound, Tag, Tags, WatchedInjuries
from rules.party import PartyState
from rules.quantities.durations import DAY, HOUR, WEEK
from rules.quantities.fields import Absorption, Strength
from rules.rulesets.totte.settings import TotteRules, TotteScores
from rules.simulation import Simulation

BLEEDING_INTERVAL = HOUR
HEALING_INTERVAL = WEEK
INFECTION_INTERVAL = DAY
SOILING: frozenset[Tag] = frozenset({"dirty", "bite", "claw", "foreign_body"})


def gets_check(tags: Tags, rules: TotteRules) -> bool:
    return rules.infection == "all" or (rules.infection == "soiled" and bool(SOILING & set(tags)))


class TotteInjuries(WatchedInjuries, tag="totte_wounds"):
    @property
    def due(self) -> int:
        return self.watch.due

    def harm(self, sim: Simulation, body: Body) -> None:
        if caught := self.watch.check(sim, body):
            level, working = caught
            infection = Condition(f"{INFECTION}@{sim.now}", INFECTION, peak=level)
            infection.healing = infection.progression = INFECTION_INTERVAL
            Conditions.of(body).afflict(sim, body, infection, working)

    def take_fall(self, sim: Simulation, body: Body, fall: Harm, *, is_open: bool) -> None:
        self.wound(sim, body, fall, is_open=is_open)

    def wound(
        self,
        sim: Simulation,
        body: Body,
        harm: Harm,
        *,
        is_open: bool,
        tags: Tags = (),
        mending: bool = False,
    ) -> None:
        conditions = Conditions.of(body)
        conditions.check_room(harm.id)
        pain, working = harm.strike(sim, body)
        if pain < 0:
            sim.emit(wound_event(Kind.SPARED, body, sim.cause, working=working))
            return
        wound = Condition(
            harm.id, WOUND, sim.cause, pain, HEALING_INTERVAL, open=is_open, treated=mending
        )
        if is_open:
            wound.progression = None if mending else BLEEDING_INTERVAL
            checked = not mending and gets_check(tags, TotteRules.of(sim.party))
            self.watch.add(sim.now, OpenWound(harm.id, sim.cause, tags, checked))
        conditions.afflict(sim, body, wound, working)
        sim.note_damage(body, harm.id)

    def heal(self, sim: Simulation, body: Body, points: int) -> None:
        theirs = Conditions.of(body)
        for wound in [each for each in theirs.conditions if each.what == WOUND]:
            theirs.heal_by_magic(sim, body, wound, points)

    def remove(self, sim: Simulation, body: Body, target: str) -> bool:
        wound = self.watch.forget(target)
        if wound and not Conditions.of(body).get(target):
            sim.emit(Event(Kind.GONE, body.id, WOUND, wound.cause))
        return bool(wound)


class TotteWound(Harm, WoundStep):
    do: Literal["wound"] = "wound"
    kind: Literal["open", "closed"]
    strength: Strength | None = None
    combat: bool = False
    absorb: Absorption = 0
    tags: Tags = ()
    mending: bool = False  # they have it already, and it has been treated

    force_field, rolled_field = "strength", "roll"

    @model_validator(mode="after")
    def _has_strength(self) -> Self:
        strength_or_pain(self.strength, self.pain, had_already=self.mending)
        return self

    def reckoned_attack(self, body: Body, party: PartyState) -> Attack:
        scores, strength = TotteScores.of(body), self.strength or 0
        if self.combat:
            return self.contest(strength, ("armour", scores.armour), self.absorb, "even")
        return self.contest(strength, ("dexterity", scores.dexterity), self.absorb)

    def affect(self, sim: Simulation, body: Body) -> None:
        injuries, is_open = TotteInjuries.of(body), self.kind == "open"
        injuries.wound(sim, body, self, is_open=is_open, tags=self.tags, mending=self.mending)


class TotteEffect(GiveEffect):
    """Give an effect. Totte has no points, so it harms by its `level`."""

    @model_validator(mode="after")
    def _has_no_points(self) -> Self:
        points = (
            self.damage,
            self.repeat_damage,
            self.repeat_healing,
            *(s.damage for s in self.stages),
        )
        if any(each is not None for each in points):
            raise ValueError(
                "Totte has no points to lose or regain. Give the effect a level instead."
            )
        return self
