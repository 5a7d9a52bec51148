"""The GM has the last word."""

from typing import Annotated, Literal

from rules.action import Action, BodyAction
from rules.arithmetic import signed
from rules.body import Body
from rules.events import Audience, Event, Kind
from rules.fields import Id, PointsOrDice, Words, whole
from rules.house_rules import HouseRules
from rules.pain.condition import WOUND, Phase
from rules.pain.marks import Mark
from rules.pain.scale import DEADLY, pain_name
from rules.refusal import Refusal
from rules.rulesets.infection_check import INFECTION
from rules.rulesets.injuries import count_points, roll_points
from rules.scene import Scene

MOST_MARKS = 100


class SetPain(BodyAction):
    """Of a condition or a track. For one that has not begun, this sets the peak."""

    do: Literal["set_pain"] = "set_pain"
    target: Id
    pain: Annotated[int, whole(0, DEADLY)]

    def affect(self, scene: Scene, body: Body) -> None:
        if track := body.track(self.target):
            text = f"set to {pain_name(self.pain) if self.pain else 'none'} by the GM."
            scene.emit(Event(Kind.RULING, body.id, track.name, text=text))
            track.put_pain(scene, body, self.pain)
            return
        condition = body.present(self.target)
        if condition.begun:
            condition.put_pain(self.pain)
        else:
            condition.peak = self.pain
        if condition.phase is Phase.BUILDING:
            condition.move_on(scene, body)
        text = f"set to {pain_name(self.pain)} by the GM."
        scene.emit(condition.event(Kind.RULING, body, text=text))


class Remove(BodyAction):
    """Strike out a condition, every one of a sort, a track, a wound or a permanent penalty."""

    do: Literal["remove"] = "remove"
    target: Id

    def affect(self, scene: Scene, body: Body) -> None:
        conditions = [each for each in body.conditions if self.target in (each.id, each.what)]
        counted = body.injuries.remove(scene, body, self.target)
        if conditions:
            for condition in conditions:
                condition.end(scene, body)
        elif track := body.track(self.target):
            track.put_pain(scene, body, 0)
        elif mark := body.mark(self.target):
            body.marks.remove(mark)
            scene.emit(mark.event(body.id, "the permanent penalty is struck out."))
        elif counted:
            what, cause = (INFECTION, "") if self.target == INFECTION else (WOUND, self.target)
            scene.emit(Event(Kind.GONE, body.id, what, cause))
        else:
            body.present(self.target)


class Heal(BodyAction):
    """By magic: so much off one condition, off each of a sort or, with no target, off wounds."""

    do: Literal["heal"] = "heal"
    target: Id | None = None
    points: PointsOrDice

    def affect(self, scene: Scene, body: Body) -> None:
        points, working = roll_points(scene, body, self.id, self.points)
        text = f"healed by magic, {count_points(points)}."
        if self.target is None:
            scene.emit(Event(Kind.RESTORED, body.id, text=text.capitalize(), working=working))
            body.injuries.heal(scene, body, points)
            return
        alike = [each for each in body.conditions if each.what == self.target and not each.cause]
        conditions = alike or [body.present(self.target)]
        scene.emit(conditions[0].event(Kind.RESTORED, body, working, text))
        for condition in conditions:
            condition.heal_by_magic(scene, body, points)


class AddMark(BodyAction):
    """A permanent penalty or, at 0, a lasting injury that is only recorded."""

    do: Literal["mark"] = "mark"
    penalty: Annotated[int, whole(0, 30)] = 1
    mental: bool = False
    feats: Words = ""

    def affect(self, scene: Scene, body: Body) -> None:
        if len(body.marks) >= MOST_MARKS:
            raise Refusal(f"A character can have {MOST_MARKS} lasting injuries at most.", "who")
        mark = Mark(self.id, "injury", self.id, self.penalty, self.mental, self.feats)
        body.marks.append(mark)
        sort = self.feats or f"{'mental' if self.mental else 'physical'} feats"
        text = f"a permanent {signed(-self.penalty)} to {sort}." if self.penalty else "for good."
        scene.emit(mark.event(body.id, text))


class Narrow(BodyAction):
    """Have a penalty bear only on named feats or, with none named, on all again."""

    do: Literal["narrow"] = "narrow"
    target: Id
    feats: Words = ""

    def affect(self, scene: Scene, body: Body) -> None:
        text = f"its penalty now bears on {self.feats or 'all feats'}."
        if track := body.track(self.target):
            track.feats = self.feats
            scene.emit(Event(Kind.RULING, body.id, track.name, text=text))
        elif mark := body.mark(self.target):
            mark.feats = self.feats
            scene.emit(mark.event(body.id, text))
        else:
            condition = body.present(self.target)
            condition.feats = self.feats
            scene.emit(condition.event(Kind.RULING, body, text=text))


class Revive(Action):
    """Back from the dead, whole but for scars and permanent penalties."""

    do: Literal["revive"] = "revive"
    who: Id

    def apply(self, scene: Scene) -> None:
        body = scene.member(self.who)
        if body.alive:
            raise Refusal("That character is not dead.", "who")
        body = scene.world.bodies[self.who] = body.restored()
        scene.emit(Event(Kind.RULING, self.who, text="Lives again.", audience=Audience.PARTY))
        scene.retune(body)


class ChangeRules(Action, HouseRules):
    """Change the house rules that are named, from this game second on."""

    do: Literal["house_rules"] = "house_rules"

    def apply(self, scene: Scene) -> None:
        names = [name for name in HouseRules.model_fields if name in self.model_fields_set]
        if not names:
            raise Refusal("Name a house rule to change.")
        scene.world.rules = scene.rules.model_copy(update={n: getattr(self, n) for n in names})
        told = ", ".join(name.replace("st_", "stamina ").replace("_", " ") for name in names)
        text = f"House rules changed: {told}."
        scene.emit(Event(Kind.RULING, text=text, audience=Audience.PARTY))
        scene.retune_all()
