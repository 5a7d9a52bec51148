"""Entries that change no body, but have their place in the log."""

from typing import Annotated, Literal

from rules.events import Audience, Event, Kind
from rules.facts import fact
from rules.quantities.fields import Id, whole
from rules.simulation import Simulation
from rules.step import Step
from rules.timers import END_OF_TIME


class Skip(Step):
    """The GM moved the clock on to here. It is logged so that it can be told and undone."""

    do: Literal["skip"] = "skip"
    since: Annotated[int, whole(0, END_OF_TIME)]

    can_be_planned = False

    def apply(self, sim: Simulation) -> None:
        told = fact("skip", seconds=max(0, sim.now - self.since))
        sim.emit(Event(Kind.TIME, fact=told, audience=Audience.PARTY))


class Note(Step):
    """Put a note in the journal. Its words live beside the log, to be edited or withdrawn."""

    do: Literal["note"] = "note"
    who: Id | None = None
    audience: Literal["party", "owner", "gm"] = "party"

    def apply(self, sim: Simulation) -> None:
        who = sim.member(self.who).id if self.who else ""
        audience = Audience[self.audience.upper()]
        if audience is Audience.OWNER and not who:
            audience = Audience.GM
        sim.emit(Event(Kind.NOTE, who, audience=audience))
