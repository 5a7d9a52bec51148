"""Cairn Hill's hit points, standard and critical, with Stamina beside them."""

from fractions import Fraction
from math import ceil
from typing import Any

from msgspec import field

from rules.body import Body
from rules.common.injuries import WOUND, Loss, wound_event
from rules.description import Badge, Description, upcoming
from rules.events import Event, Kind
from rules.facts import Fact, fact
from rules.pain.attack import Harm
from rules.pain.injuries import PainInjuries, roll_fall_points
from rules.parts import State
from rules.party import PartyState
from rules.rulesets.cairn_hill.boxes import Boxes
from rules.rulesets.cairn_hill.settings import CairnRules, CairnScores
from rules.simulation import Simulation

TABLE_HP = 15
STAT_LOSSES = ((12, 0), (9, -1), (6, -2), (4, -3), (2, -4), (0, -5))  # from this value up
UNCONSCIOUS_STRENGTH = 1
UNCONSCIOUS_DIFFICULTY = 15


def stat_loss(value: int, max_hp: int) -> int:
    scaled = ceil(Fraction(TABLE_HP * value, max_hp))
    return next(loss for lowest, loss in STAT_LOSSES if scaled >= lowest)


class CairnInjuries(PainInjuries, tag="boxes"):
    hp: Boxes = field(default_factory=Boxes)
    stamina: Boxes = field(default_factory=Boxes)

    @property
    def due(self) -> int:
        return min(self.hp.due, self.stamina.due)

    @property
    def missing(self) -> int:
        return sum([loss.points for loss in self.hp.losses])

    def state(self, body: Body, party: PartyState) -> State:
        size = CairnScores.of(body).max_hp
        if self.hp.not_critical(size) <= 0:
            return State.DEAD
        return State.UP if self.hp.clear(size) > 0 else State.DOWN

    def losses(self) -> list[Loss]:
        return self.hp.losses

    def share_lost(self, body: Body) -> Fraction:
        return Fraction(self.missing, CairnScores.of(body).max_hp)

    def readings(self, body: Body) -> dict[str, Any]:
        scores = CairnScores.of(body)
        size, stamina = scores.max_hp, scores.max_stamina
        hp, critical_hp = self.hp.clear(size), self.hp.not_critical(size)
        return {
            "hp": hp,
            "critical_hp": critical_hp,
            "stat_loss": stat_loss(hp, size) + stat_loss(critical_hp, size),
            "st": self.stamina.clear(stamina),
            "critical_st": self.stamina.not_critical(stamina),
        }

    def limits(self, body: Body) -> dict[str, int]:
        scores = CairnScores.of(body)
        return {"hp": scores.max_hp, "st": scores.max_stamina}

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        super().describe(description, body, party)
        if not (description.in_full and body.alive):
            return
        if loss := description.readings["stat_loss"]:
            description.badges.append(Badge(fact("badge.stat_loss", loss=loss)))
        if body.state is State.DOWN:
            figures = {"strength": UNCONSCIOUS_STRENGTH, "difficulty": UNCONSCIOUS_DIFFICULTY}
            description.remarks.append(fact("unconscious", **figures))
        description.outlook += upcoming(
            (fact("course.box", kind="standard"), self.hp.standard_timer.due),
            (fact("course.box", kind="critical"), self.hp.critical_timer.due),
            (fact("course.stamina_box"), self.stamina.due),
        )

    def retune(self, sim: Simulation, body: Body) -> None:
        rules, scores = CairnRules.of(sim.party), CairnScores.of(body)
        self.hp.fit(scores.max_hp)
        self.stamina.fit(scores.max_stamina)
        critical_healing = None if scores.npc else rules.critical_healing
        self.hp.pace(sim.now, rules.standard_healing, critical_healing)
        self.stamina.pace(sim.now, rules.st_standard_healing, rules.st_critical_healing)

    def recover(self, sim: Simulation, body: Body) -> None:
        for row, boxes in (("hp", self.hp), ("stamina", self.stamina)):
            for kind, critical in (("standard", False), ("critical", True)):
                timer = boxes.timer(critical=critical)
                if timer.due <= sim.now:
                    timer.repeat(sim.now)
                    told = fact(f"box_clears.{row}", kind=kind)
                    sim.emit(Event(Kind.RESTORED, body.id, fact=told, routine=True))
                    self.erase(sim, body, boxes, 1, critical=critical)
        self.retune(sim, body)

    def take_fall(self, sim: Simulation, body: Body, fall: Harm, *, is_open: bool) -> None:
        points, working = roll_fall_points(sim, body, fall, CairnScores.of(body).max_hp)
        self.wound(sim, body, Loss(fall.id, sim.cause, points, is_open), working)

    def wound(self, sim: Simulation, body: Body, blow: Loss, working: list[Fact]) -> None:
        if not blow.points:
            sim.emit(wound_event(Kind.SPARED, body, blow.cause, working=working))
            return
        self.take_damage(sim, body, blow, working)
        sim.note_damage(body, blow.id)

    def take_damage(self, sim: Simulation, body: Body, blow: Loss, working: list[Fact]) -> None:
        blow.since = sim.now
        turned = self.hp.mark(CairnScores.of(body).max_hp, blow)
        kind = "critical" if blow.critical else "standard"
        told = fact(
            "boxes_marked", points=blow.points, one=blow.points == 1, kind=kind, turned=turned
        )
        sim.emit(wound_event(Kind.DAMAGED, body, blow.cause, told, working))
        self.retune(sim, body)

    def heal(self, sim: Simulation, body: Body, points: int) -> None:
        self._clear(sim, body, points, critical_first=True)

    def regain(self, sim: Simulation, body: Body, points: int) -> None:
        self._clear(sim, body, points, critical_first=False)
        self.retune(sim, body)

    def remove(self, sim: Simulation, body: Body, target: str) -> bool:
        if wound := next((loss for loss in self.hp.losses if loss.id == target), None):
            self.hp.losses = [loss for loss in self.hp.losses if loss.id != target]
            sim.emit(Event(Kind.GONE, body.id, WOUND, wound.cause))
        return bool(wound)

    def erase(
        self, sim: Simulation, body: Body, boxes: Boxes, points: int, *, critical: bool
    ) -> None:
        for gone in boxes.erase(points, critical=critical):
            if boxes is self.hp:
                sim.emit(wound_event(Kind.GONE, body, gone.cause))

    def _clear(self, sim: Simulation, body: Body, points: int, *, critical_first: bool) -> None:
        first = min(points, self.hp.count(critical=critical_first))
        self.erase(sim, body, self.hp, first, critical=critical_first)
        self.erase(sim, body, self.hp, points - first, critical=not critical_first)
