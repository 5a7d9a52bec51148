"""What bodies and parties are made of. A ruleset lists its parts, and only it names them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum, auto
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self

from msgspec import Struct

from rules.description import Description, Hurt
from rules.events import Audience
from rules.quantities.dice import Dice
from rules.timers import EMPTY, NEVER

if TYPE_CHECKING:
    from rules.body import Body
    from rules.party import PartyState
    from rules.simulation import Simulation


class State(StrEnum):
    UP = auto()
    DOWN = auto()
    DEAD = auto()


# For what the clock asks of every body: Python 3.11 is slow to find a member through its enum.
UP, DOWN, DEAD = State


class Penalty(Protocol):
    @property
    def penalty(self) -> int: ...
    @property
    def mental(self) -> bool: ...
    @property
    def feats(self) -> str:
        """The only feats that it bears on, or blank for all."""


class Vitals(Struct, gc=False):
    """What a body's parts come to together. Each adds its share, in `Part.add_to`."""

    active: list[Part]  # the parts that are not idle
    burden: int = 0  # the penalties that count toward going down
    unshown: int = 0  # the share of it from good and secret effects, which never change their word
    tiredness: int = 0  # the share that is mere tiredness
    weariness: int = 0  # the share that makes them "tired" and not "hurt", even if it lasts
    missing: int = 0  # the points lost, where wounds are counted in points
    ails: bool = False  # anyone could see that they are not fit, even with no penalty or lost point
    brewing: bool = False  # a harm has not begun
    infected: bool = False

    @property
    def shown_burden(self) -> int:
        return self.burden - self.unshown


class Part(Struct, tag_field="part"):
    """One side of a body's health. Each subclass gives the `tag` that it is stored under.

    In a second in which it is due it is asked to `recover`, and then, if still due, to `harm`.

    A part that equals a new one is *idle*. It must then never be due, add nothing to the vitals or
    the lasting penalty, and leave them up, for the clock does not ask it. It is still retuned.
    """

    # For each of its readings that has only a few values, those values.
    reading_choices: ClassVar[Mapping[str, tuple[Any, ...]]] = {}

    @classmethod
    def of(cls, body: Body) -> Self:
        return body.parts[body.layout.places[cls]]  # type: ignore[return-value]

    # The clock

    @property
    def due(self) -> int:
        return NEVER

    def retune(self, sim: Simulation, body: Body) -> None:
        """Bring the timers into line with the scores and house rules as they now stand."""

    def recover(self, sim: Simulation, body: Body) -> None:
        pass

    def harm(self, sim: Simulation, body: Body) -> None:
        pass

    def spread(self, sim: Simulation, body: Body) -> None:
        """Act on other bodies, once everyone's harm of this second is done."""

    def note_damage(self, sim: Simulation, body: Body, source: str) -> None:
        """Take in that they were dealt damage, by the step or the effect with that id."""

    # What it comes to

    def state(self, body: Body, party: PartyState) -> State:
        """Whether this alone would leave them up, down or dead."""
        return UP

    def add_to(self, vitals: Vitals) -> None:
        """Add its share to the body's vitals."""

    def share_lost(self, body: Body) -> Fraction:
        return EMPTY

    def penalties(self) -> Iterable[Penalty]:
        return ()

    def readings(self, body: Body) -> dict[str, Any]:
        """Give its figures, under the names that scenario files and the API use."""
        return {}

    def named_readings(self) -> dict[str, dict[str, Any]]:
        """Give tables of figures for scenario files, keyed by a name, or by "#" and an id."""
        return {}

    def limits(self, body: Body) -> dict[str, int]:
        """The most that those figures can be; first, the pool that wounds are counted against."""
        return {}

    def hurts(self) -> dict[str, Hurt]:
        """Give each wound or affliction that it holds, under a key that lasts as long
        as it does.
        """
        return {}

    def causes(self) -> Iterable[str]:
        """The ids of the steps that gave their names to what it describes."""
        return ()

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        """Add to the description what its audience may know of this part."""

    def known_to(self, audience: Audience) -> Self:
        """The same part, to be read only, without what would give a secret away in its figures."""
        return self

    # The GM's word

    def remove(self, sim: Simulation, body: Body, target: str) -> bool:
        """Strike out what `target` names, and say whether it was there."""
        return False

    def narrow(self, sim: Simulation, body: Body, target: str, feats: str) -> bool:
        """Have the penalty of what `target` names bear on these feats; say whether it is there."""
        return False

    def diagnose(self, sim: Simulation, body: Body, target: str, *, diagnosed: bool) -> bool:
        """Let their player know what `target` names, or not; say whether it is there."""
        return False

    def restored(self) -> Self:
        """The same part with nothing left that could pass."""
        return type(self)()

    # Forecasts

    def lasting_penalty(self, party: PartyState) -> int:
        """Add up its permanent penalties, with those that no treatment can spare any more."""
        return 0

    def as_felt(self) -> Self:
        """The same part with only what the character's own player knows."""
        return self


class PartyPart(Struct, tag_field="part"):
    """Something of a whole party's that can fall due. Each subclass gives its `tag`."""

    @classmethod
    def of(cls, party: PartyState) -> Self:
        return party.parts[party.layout.places[cls]]  # type: ignore[return-value]

    def due(self, party: PartyState) -> int:
        return NEVER

    def pass_second(self, sim: Simulation) -> None:
        """Do whatever is due. Every part is asked, in order, in each second in which any is."""

    def retune(self, sim: Simulation) -> None:
        """Take in a change to any body."""

    def note_step(self, sim: Simulation) -> None:
        """Take in that a step was performed, or that what one laid on for a time has ended."""

    def note_state(self, sim: Simulation) -> None:
        """Take in that someone went down, got up or died."""

    def release(self, sim: Simulation, who: str) -> None:
        """Let go of someone who is about to leave play."""

    def split(self, sim: Simulation, leaving: Collection[str]) -> Self:
        """Give those who are about to leave their share of this part."""
        return type(self)()

    def absorb(self, sim: Simulation, other: Simulation) -> None:
        """Take over from a party that is about to join this one."""

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        """Add to a member's description what its audience may know of this part."""

    def for_members(self, whole: PartyState, members: PartyState) -> Self:
        """Give this part as it bears on some members, for a forecast of them alone."""
        return self

    def involved(self, party: PartyState) -> set[str]:
        """Name, for a forecast, the members through whom this part could change how
        another fares.
        """
        return set()

    def as_known(self, whole: PartyState, known: PartyState, own: Collection[str]) -> Self:
        """Give, for a forecast, this part of the whole party as the player of `own` knows it."""
        return self

    def reroll(self, dice: Dice) -> None:
        """Roll afresh, for a forecast, any die that has fallen but is not yet known."""
