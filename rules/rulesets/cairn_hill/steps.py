"""The steps that only Cairn Hill has."""

from typing import Literal

from rules.body import Body
from rules.common.attacks import WoundStep
from rules.common.fights import EndCombat
from rules.common.injuries import Loss, roll_points
from rules.events import Event, Kind
from rules.facts import fact
from rules.pain.infection_check import Tags
from rules.parts import State
from rules.quantities.fields import Points, PointsOrDice
from rules.refusal import Impossible
from rules.rulesets.cairn_hill.injuries import CairnInjuries
from rules.rulesets.cairn_hill.settings import CairnScores
from rules.simulation import Simulation
from rules.step import CharacterStep


class CairnWound(WoundStep):
    do: Literal["wound"] = "wound"
    kind: Literal["standard", "critical"]
    points: PointsOrDice
    combat: bool = False
    # Both are accepted as in the other rulesets, but nothing here bleeds or festers.
    tags: Tags = ()
    mending: bool = False

    def affect(self, sim: Simulation, body: Body) -> None:
        points, working = roll_points(sim, body, self.id, self.points)
        blow = Loss(self.id, sim.cause, points, self.kind == "critical")
        CairnInjuries.of(body).wound(sim, body, blow, working)


class LoseStamina(CharacterStep):
    do: Literal["stamina"] = "stamina"
    kind: Literal["standard", "critical", "used", "burnt"]
    points: PointsOrDice

    def affect(self, sim: Simulation, body: Body) -> None:
        boxes, size = CairnInjuries.of(body).stamina, CairnScores.of(body).max_stamina
        points, working = roll_points(sim, body, self.id, self.points)
        if spent := self.kind in ("used", "burnt"):
            if body.state is not State.UP:
                raise Impossible("spends_while_down", "who")
            if points > boxes.clear(size):
                raise Impossible("too_little_stamina", "points", left=boxes.clear(size))
        boxes.mark(size, Loss(self.id, sim.cause, points, self.kind in ("critical", "burnt")))
        code = f"stamina.{self.kind if spent else 'lost'}"
        told = fact(code, points=points, kind=self.kind, exhausted=not boxes.clear(size))
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=told, working=working))


class CairnEndCombat(EndCombat):
    """End a fight. NPCs shake off their standard damage, even if there was none under way."""

    def apply(self, sim: Simulation) -> None:
        super().apply(sim)
        for body in sim.party.living:
            if body.scores.npc:
                injuries = CairnInjuries.of(body)
                injuries.erase(sim, body, injuries.hp, injuries.missing, critical=False)
                sim.retune(body)


class SetBoxes(CharacterStep):
    """Set how many boxes of a row are marked, at the GM's word."""

    do: Literal["set_points"] = "set_points"
    row: Literal["hp", "stamina"] = "hp"
    standard: Points
    critical: Points

    def affect(self, sim: Simulation, body: Body) -> None:
        injuries, scores = CairnInjuries.of(body), CairnScores.of(body)
        boxes, size = (
            (injuries.hp, scores.max_hp)
            if self.row == "hp"
            else (injuries.stamina, scores.max_stamina)
        )
        if self.standard + self.critical > size:
            raise Impossible("too_few_boxes", "standard", size=size)
        wanted = {False: self.standard, True: self.critical}
        for critical, count in wanted.items():
            boxes.erase(max(0, boxes.count(critical=critical) - count), critical=critical)
        for critical, count in wanted.items():
            missing = count - boxes.count(critical=critical)
            boxes.mark(size, Loss(self.id, sim.cause, missing, critical, since=sim.now))
        pool = "hp" if self.row == "hp" else "st"
        told = fact("boxes_set", pool=pool, standard=self.standard, critical=self.critical)
        sim.emit(Event(Kind.RULING, body.id, fact=told))
