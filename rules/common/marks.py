"""Permanent penalties and lasting injuries. They never heal, and never bring anyone down."""

from typing import Annotated, Literal, Self

from msgspec import Struct

from rules.body import Body
from rules.description import Description, LastingHarm
from rules.events import Event, Kind
from rules.facts import Fact, fact
from rules.parts import Part
from rules.party import PartyState
from rules.quantities.fields import Words, whole
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import CharacterStep

MOST_MARKS = 100
AILMENT = "ailment"  # the sort of anything undiagnosed, to one who may not know it


class Mark(Struct):
    id: str
    what: str
    cause: str = ""
    penalty: int = 1
    mental: bool = False
    feats: str = ""  # if set, the only feats that it bears on
    diagnosed: bool = True

    def event(self, who: str, told: Fact) -> Event:
        unknown = not self.diagnosed
        return Event(Kind.RULING, who, self.what, self.cause, fact=told, undiagnosed=unknown)


class Marks(Part, tag="marks"):
    marks: list[Mark] = []

    def get(self, target: str) -> Mark | None:
        return next((mark for mark in self.marks if mark.id == target), None)

    def leave(self, mark: Mark, *, adds_up: bool = False) -> None:
        """Add a mark. Years of cold can cripple every hour, so such marks add up in one."""
        alike = (each for each in self.marks if each.what == mark.what and not each.feats)
        if adds_up and (earlier := next(alike, None)):
            earlier.penalty += mark.penalty
        else:
            self.marks.append(mark)

    def penalties(self) -> list[Mark]:
        return self.marks

    @property
    def penalty(self) -> int:
        return sum([mark.penalty for mark in self.marks])

    def lasting_penalty(self, party: PartyState) -> int:
        return self.penalty

    def causes(self) -> list[str]:
        return [mark.cause for mark in self.marks]

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if description.in_full:
            description.marks += [
                LastingHarm(m.id, m.what, m.cause, -m.penalty, m.mental, m.feats, m.diagnosed)
                for m in self.marks
            ]

    def remove(self, sim: Simulation, body: Body, target: str) -> bool:
        if mark := self.get(target):
            self.marks.remove(mark)
            sim.emit(mark.event(body.id, fact("mark.struck")))
        return bool(mark)

    def narrow(self, sim: Simulation, body: Body, target: str, feats: str) -> bool:
        if mark := self.get(target):
            mark.feats = feats
            sim.emit(mark.event(body.id, fact("narrowed", feats=feats)))
        return bool(mark)

    def restored(self) -> Self:
        return self

    def as_felt(self) -> Self:
        for mark in self.marks:
            if not mark.diagnosed:
                mark.what, mark.cause = AILMENT, ""
        return self


class AddMark(CharacterStep):
    """Record a permanent penalty or, at 0, a lasting injury that has none."""

    do: Literal["mark"] = "mark"
    penalty: Annotated[int, whole(0, 30)] = 1
    mental: bool = False
    feats: Words = ""

    def affect(self, sim: Simulation, body: Body) -> None:
        marks = Marks.of(body)
        if len(marks.marks) >= MOST_MARKS:
            raise Impossible("too_many_marks", "who", most=MOST_MARKS)
        mark = Mark(self.id, "injury", sim.cause, self.penalty, self.mental, self.feats)
        marks.leave(mark)
        if not self.penalty:
            told = fact("mark.recorded")
        elif self.feats:
            told = fact("mark.on_feats", penalty=-self.penalty, feats=self.feats)
        else:
            told = fact("mark.added", penalty=-self.penalty, mental=self.mental)
        sim.emit(mark.event(body.id, told))
