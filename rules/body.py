"""One character, as far as the rules know them."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from itertools import compress
from operator import ne
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from rules.events import Audience
from rules.layout import Layout, layout_of
from rules.parts import DEAD, Part, State, Vitals
from rules.settings import RESTFUL, Exertion, Scores, with_exertion
from rules.timers import EMPTY, NEVER, earliest

TRAIL_LENGTH = 32
FULL_BURDEN = 12  # nobody stays up under this much

# Only storage fills this in, with the parts that a ruleset's bodies can have.
PartT = TypeVar("PartT", bound=Part, default=Part)

Reading = tuple[int, int, int]  # a game second, the burden, and the points missing


class Layer(Struct):
    """Scores or an exposure, laid over the standing ones for a time."""

    ends: int
    cause: str
    names: list[str] = []
    scores: Scores | None = None  # of which only the `names` count
    exposure: str = ""
    strength: int = 0


class Body(Struct, Generic[PartT], dict=True):
    id: str
    scores: Scores  # those in force
    parts: list[PartT]
    state: State = State.UP
    due: int = NEVER  # the earliest of its parts', kept by `schedule`
    layers: list[Layer] = []  # oldest first
    beneath: Scores | None = None  # the standing scores, while any layer lies over them
    # For each planned step that has happened again, the id of what it last gave them.
    aliases: dict[str, str] = {}
    trail: list[Reading] = []  # the latest changes, oldest first, for the chart

    @property
    def alive(self) -> bool:
        return self.state is not DEAD

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.parts)

    def active_parts(self) -> list[Part]:
        """List the parts that are not idle. Most are, and comparing is far cheaper than asking."""
        return [*compress(self.parts, map(ne, self.parts, self.layout.blanks))]

    @property
    def vitals(self) -> Vitals:
        """What its parts come to just now, even in the middle of a step."""
        vitals = Vitals(self.active_parts())
        for part in vitals.active:
            part.add_to(vitals)
        return vitals

    @cached_property
    def reckoned(self) -> Vitals:
        """Its vitals as of the last `Simulation.reckon`, in which every change to a body ends."""
        return self.vitals

    @property
    def burden(self) -> int:
        return self.vitals.burden

    @property
    def shown_burden(self) -> int:
        return self.vitals.shown_burden

    @property
    def missing(self) -> int:
        return self.vitals.missing

    @property
    def weariness(self) -> int:
        return self.vitals.weariness

    @property
    def ails(self) -> bool:
        return self.vitals.ails

    @property
    def infected(self) -> bool:
        return self.vitals.infected

    @property
    def share_lost(self: Body) -> Fraction:
        return sum([part.share_lost(self) for part in self.parts], EMPTY)

    @property
    def limits(self: Body) -> dict[str, int]:
        return {name: most for part in self.parts for name, most in part.limits(self).items()}

    @property
    def pool(self: Body) -> tuple[str, int] | None:
        """The name and size of the pool that points go missing from, if there is one."""
        return next(iter(self.limits.items()), None)

    @property
    def readings(self: Body) -> dict[str, Any]:
        return {name: value for part in self.parts for name, value in part.readings(self).items()}

    def penalty(self, *, mental: bool = False) -> int:
        """The penalty on physical feats in general, or on mental ones; zero or below."""
        every = (each for part in self.parts for each in part.penalties())
        return -sum(each.penalty for each in every if each.mental == mental and not each.feats)

    def known_to(self: Body, audience: Audience) -> Body:
        """The same body, to be read only, with figures that give no secret away."""
        if audience is Audience.GM:
            return self
        return replace(self, parts=[part.known_to(audience) for part in self.parts])

    def set_scores(self, values: dict[str, Any]) -> None:
        """Change standing scores, and drop the layers on them."""
        for layer in self.layers:
            layer.names = [name for name in layer.names if name not in values]
        self._apply_layers((self.beneath or self.scores).model_copy(update=values))

    def set_exertion(self, exertion: Exertion) -> None:
        """Change the standing exertion, beneath any layers."""
        self._apply_layers(with_exertion(self.beneath or self.scores, exertion))

    def lay(self, layer: Layer) -> None:
        self.keep_layers([*self.layers, layer])

    def keep_layers(self, layers: list[Layer]) -> None:
        self.layers = layers
        self._apply_layers(self.beneath or self.scores)

    def stop_exerting(self) -> bool:
        """Lower exertion to rest, in every layer too. Says whether the one in force fell."""
        was = self.scores.exertion
        for layer in self.layers:
            if layer.scores and layer.scores.exertion not in RESTFUL:
                layer.scores = with_exertion(layer.scores, "rest")
        if (self.beneath or self.scores).exertion not in RESTFUL:
            self.set_exertion("rest")
        elif self.layers:
            self.keep_layers(self.layers)
        return was not in RESTFUL

    def restored(self) -> Body:
        """The same character, with nothing left that could pass."""
        parts: list[Part] = [part.restored() for part in self.parts]
        return Body(self.id, self.beneath or self.scores, parts, trail=self.trail)

    def note_reading(self, now: int) -> None:
        """Add to the chart's trail, if the burden or the missing points have changed.

        A hidden NPC keeps no trail: it may be handed to a player later.
        """
        trail, reading = self.trail, (self.reckoned.shown_burden, self.reckoned.missing)
        if reading != (trail[-1][1:] if trail else (0, 0)) and not self.scores.hidden:
            trail.append((now, *reading))
            del trail[:-TRAIL_LENGTH]

    def schedule(self) -> None:
        """Work out when it is next due."""
        self.due = NEVER if self.state is DEAD else earliest(self.reckoned.active)

    def _apply_layers(self, standing: Scores) -> None:
        self.layers = [layer for layer in self.layers if layer.names or layer.exposure]
        laid = {name: getattr(layer.scores, name) for layer in self.layers for name in layer.names}
        self.beneath = standing if laid else None
        self.scores = standing.model_copy(update=laid) if laid else standing
