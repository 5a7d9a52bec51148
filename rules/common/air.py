"""Being without air. What that does is the ruleset's to say."""

from typing import Literal

from rules.body import Body
from rules.events import Event, Kind
from rules.facts import fact
from rules.parts import Part
from rules.quantities.fields import Words
from rules.simulation import Simulation
from rules.step import CharacterStep


class Breather(Part):
    """The part that needs air."""

    def lose_air(self, sim: Simulation, body: Body, cause: str | None) -> int | None:
        """Leave them without air. Gives how long they can still hold their breath, if they can."""
        raise NotImplementedError

    def regain_air(self, sim: Simulation, body: Body) -> None:
        raise NotImplementedError


class Suffocate(CharacterStep):
    do: Literal["suffocate"] = "suffocate"
    cause: Words | None = None

    def affect(self, sim: Simulation, body: Body) -> None:
        breath = Breather.of(body).lose_air(sim, body, self.cause)
        working = [] if breath is None else [fact("holds_out", seconds=breath)]
        told = fact("no_air", cause=self.cause or "")
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=told, working=working))


class Breathe(CharacterStep):
    do: Literal["breathe"] = "breathe"

    button_label = "Give air"

    def affect(self, sim: Simulation, body: Body) -> None:
        sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=fact("breathes")))
        Breather.of(body).regain_air(sim, body)
