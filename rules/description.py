"""How a body describes itself for a card. Its parts fill it in, and a sheet words it."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from msgspec import Struct

from rules.events import Audience
from rules.facts import Fact
from rules.timers import NEVER


class Trend(StrEnum):
    WORSENING = auto()
    HEALING = auto()
    STEADY = auto()


class Upcoming(Struct):
    """Something that will happen if nobody steps in."""

    fact: Fact
    at: int | None = None
    proviso: Fact | None = None  # what it rests on, where that may change by itself


class Badge(NamedTuple):
    fact: Fact
    tone: str = ""  # "good", "warning", "danger" or "secret"


class Ailment(Struct):
    """One line of a card."""

    id: str
    what: str
    cause: str = ""
    severity: Fact | None = None
    pain: int | None = None
    points: int | None = None
    penalty: int = 0
    count: int = 1
    single: bool = False  # one condition, not a group, a track or lost points
    mental: bool = False
    feats: str = ""
    diagnosed: bool = True
    looming: bool = False  # it has cost nothing yet
    tiring: bool = False  # it is mere tiredness
    begun: bool = True
    urgent: bool = False  # it is critical, and nobody has treated it or begun to
    worst_treatable: str = ""  # of a group: the one that a healer should begin with
    trend: Trend = Trend.STEADY
    course: list[Upcoming] = []
    badges: list[Badge] = []
    moves: list[str] = []  # the steps that can be taken on it now
    says: str = ""  # what an effect does at the table, in the GM's words
    tone: str = ""  # of an effect: "good", "bad" or "neither"
    level: int = 0  # that an effect holds


class LastingHarm(Struct):
    """A permanent penalty or a scar."""

    id: str
    what: str
    cause: str
    penalty: int = 0
    mental: bool = False
    feats: str = ""
    diagnosed: bool = True


class Description(Struct):
    """All that one audience may know of a body."""

    audience: Audience
    ailments: list[Ailment] = []
    marks: list[LastingHarm] = []
    scars: list[LastingHarm] = []
    badges: list[Badge] = []  # the gist of its own figures, for a line of text
    circumstances: list[Fact] = []  # only those out of the ordinary
    remarks: list[Fact] = []  # what the table needs to know, beyond the figures
    outlook: list[Upcoming] = []
    moves: list[str] = []  # the steps that take no target and are called for now
    treating: tuple[str, str] | None = None  # the patient and the condition that they are at
    readings: dict[str, Any] = {}  # the figures that scenario files and the API name
    named: dict[str, list[LastingHarm]] = {}  # those of them that a sheet gives as lists of names

    @property
    def in_full(self) -> bool:
        """Whether it is for their own player or a GM. The rest see only what shows."""
        return self.audience is not Audience.PARTY


def upcoming(*events: tuple[Fact, int]) -> list[Upcoming]:
    """List those of the events that will ever come."""
    return [Upcoming(fact, at) for fact, at in events if at < NEVER]


def hedge(course: list[Upcoming], after: int, proviso: Fact) -> None:
    """Mark what comes after circumstances may change by themselves: it is no promise."""
    for each in course:
        if each.at and each.at > after:
            each.proviso = proviso


class Hurt(NamedTuple):
    """One wound or affliction, for lists that count or filter."""

    what: str
    cause: str
    begun: bool
    since: int
    pain: int | None = None
    points: int | None = None
