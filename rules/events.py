from enum import IntEnum, StrEnum, auto

from msgspec import Struct

from rules.facts import Fact

# The `value` of a harm that kills by itself.
FATAL = 6


class Audience(IntEnum):
    """The widest circle that may know of an event."""

    PARTY = 0
    OWNER = 1
    GM = 2


class Kind(StrEnum):
    HARMED = auto()
    SPARED = auto()
    INCUBATING = auto()
    WORSENED = auto()  # a progressive condition
    DEEPENED = auto()  # any other gain of pain
    EASED = auto()
    GONE = auto()
    CRIPPLED = auto()
    DAMAGED = auto()
    RESTORED = auto()
    TREATMENT_BEGUN = auto()
    TREATMENT_WORKED = auto()
    TREATMENT_FAILED = auto()
    TREATMENT_BROKEN = auto()
    TENDED = auto()
    INFECTION = auto()
    DOWN = auto()
    UP = auto()
    DIED = auto()
    SUPPLIES_OUT = auto()
    CIRCUMSTANCE = auto()
    RULING = auto()
    ROSTER = auto()
    TIME = auto()
    NOTE = auto()
    EFFECT = auto()
    PLAN = auto()
    REMINDER = auto()  # a plan that stops the clock has fallen due


class Event(Struct, omit_defaults=True, gc=False):
    """Something that happened. It holds ids, never names, so that names can be changed later."""

    kind: Kind
    who: str = ""  # none if it concerns the whole party
    what: str = ""  # the sort of harm: "wound", "thirst", "frostbite", ...
    cause: str = ""  # the id of the action that gave the harm its name
    value: int = 0  # pain or points
    healer: str = ""
    fact: Fact | None = None  # none if its kind says it all
    working: list[Fact] = []
    audience: Audience = Audience.OWNER
    undiagnosed: bool = False
    routine: bool = False
    crisis: bool = False  # something untreated has just turned critical
    onset: bool = False  # a bad effect has just taken hold
    untold: bool = False  # stops and forecasts go by it, but the journal leaves it out
    attacker: str = ""
    attacker_hidden: bool = False  # at the time, so players never learn who it was
    # The simulation fills these in.
    at: int = 0
    party: str = ""
    entry: int = 0  # the log entry being performed, or 0 for the clock's own doing
    plan: str = ""  # the id of the plan being carried out
