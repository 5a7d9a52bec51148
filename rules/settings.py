"""The two sorts of settings: a character's scores and a campaign's house rules.

Each ruleset extends them with its own.
"""

from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import ValidationInfo, model_validator

from rules.facts import Fact, Figure, fact
from rules.quantities.fields import FROM_STORAGE, Input, Share, exact

if TYPE_CHECKING:
    from rules.body import Body
    from rules.party import PartyState

Exertion = Literal[
    "sleep", "rest", "light", "moderate", "heavy", "intense", "very_intense", "extreme"
]
Workload = Literal["active", "resting", "hard"]
Climate = Literal["mild", "hot", "desert"]

EXERTIONS: tuple[Exertion, ...] = get_args(Exertion)
RESTFUL = frozenset(EXERTIONS[:2])
STRENUOUS = frozenset(EXERTIONS[3:])


class Settings(Input):
    # Names that are taken and left out, because a kindred ruleset has them.
    ignored: ClassVar[frozenset[str]] = frozenset()
    # Those that are spans of time, and those in kilograms.
    durations: ClassVar[frozenset[str]] = frozenset()
    masses: ClassVar[frozenset[str]] = frozenset()

    @model_validator(mode="before")
    @classmethod
    def _leave_out_other_rulesets(cls, given: Any, info: ValidationInfo) -> Any:
        """Drop the names that belong to other rulesets.

        A campaign can change ruleset before play, so its log may hold any other's names.
        """
        if not isinstance(given, dict):
            return given
        foreign = given.keys() - cls.model_fields.keys()
        left_out = foreign if info.context == FROM_STORAGE else foreign & cls.ignored
        return {name: value for name, value in given.items() if name not in left_out}


class Scores(Settings):
    """A character's scores, and the circumstances that they stand in."""

    # What a character's form asks for, in order: in plain view, and folded away.
    main: ClassVar[tuple[str, ...]] = ()
    minor: ClassVar[tuple[str, ...]] = ()
    # The most that a player may give their own character once play has begun.
    most_for_a_latecomer: ClassVar[dict[str, int]] = {}

    # For a stand-in in a forecast: the scores that bear on others, and figures that ward off harm.
    skills: ClassVar[tuple[str, ...]] = ()
    hardy: ClassVar[dict[str, int]] = {}

    appetite: Annotated[Decimal, exact("0", 1000)] = Decimal(1)
    npc: bool = False
    foe: bool = False
    hidden: bool = False
    isolated: bool = False
    excused: bool = False  # from the routine's exertion
    food: Share = Decimal(1)
    water: Share = Decimal(1)
    workload: Workload = "active"
    climate: Climate = "mild"
    exertion: Exertion = "rest"

    @classmethod
    def of(cls, body: "Body") -> Self:
        return body.scores  # type: ignore[return-value]

    @property
    def of_the_party(self) -> bool:
        """Whether they share the party's supplies, diseases and care."""
        return not (self.hidden or self.foe)

    def fact_of(self, name: str) -> Fact:
        return fact(f"score.{name}", value=_as_figure(getattr(self, name)))


class HouseRules(Settings):
    """Every figure that a GM may change, with the reading that holds until they do."""

    @classmethod
    def of(cls, party: "PartyState") -> Self:
        return party.rules  # type: ignore[return-value]

    def fact_of(self, name: str) -> Fact:
        """The value of one rule."""
        value = getattr(self, name)
        if name in self.durations:
            spans = value if isinstance(value, tuple) else (value,)
            return fact("list", facts=[fact("duration", seconds=each) for each in spans])
        if isinstance(value, bool):
            return fact("on" if value else "off")
        if value in get_args(type(self).model_fields[name].annotation):
            return fact(f"rule.{name}.{value}")
        return fact("as_typed", text=str(value).replace("-", "−"))


@lru_cache(maxsize=1024)
def with_exertion(scores: Scores, exertion: Exertion) -> Scores:
    """The same scores at another exertion. A routine goes round the same few every day."""
    return scores.model_copy(update={"exertion": exertion})


def _as_figure(value: Decimal | Figure) -> Figure:
    return str(value) if isinstance(value, Decimal) else value
