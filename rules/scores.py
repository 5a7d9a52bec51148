from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal, get_args

from rules.durations import DAY, MINUTE, Duration, between, say_duration
from rules.fields import MOST_POINTS, Factor, Figures, Share, exact, whole

Exertion = Literal[
    "sleep", "rest", "light", "moderate", "heavy", "intense", "very_intense", "extreme"
]
Workload = Literal["active", "resting", "hard"]
Climate = Literal["mild", "hot", "desert"]

EXERTIONS: tuple[Exertion, ...] = get_args(Exertion)
RESTFUL = frozenset(EXERTIONS[:2])
STRENUOUS = frozenset(EXERTIONS[3:])

_LABELS = {
    "max_hp": "hit points",
    "max_dp": "maximum points",
    "npc": "NPC",
    "healing": "healing ability",
}


class Scores(Figures):
    """A character's scores, and the circumstances that they stand in."""

    health: Annotated[int, whole(0, 30)] = 3
    dexterity: Annotated[int, whole(0, 30)] = 3
    armour: Annotated[int, whole(0, 100)] = 0
    healing: Annotated[int, whole(0, 100)] = 0
    mass: Annotated[Decimal, exact("0.001", 1_000_000)] = Decimal(70)
    breath: Annotated[Duration, between(0, DAY)] = MINUTE
    protection: Annotated[int, whole(-30, 100)] = 0
    hunger_factor: Factor = Decimal(1)
    thirst_factor: Factor = Decimal(1)
    appetite: Annotated[Decimal, exact("0", 1000)] = Decimal(1)
    max_hp: Annotated[int, whole(1, 200)] = 15
    max_dp: Annotated[int, whole(1, MOST_POINTS)] = 20
    endurance: Annotated[int, whole(0, 1000)] | None = None  # its default is the ruleset's
    npc: bool = False
    hidden: bool = False
    isolated: bool = False
    excused: bool = False  # from the routine's exertion

    food: Share = Decimal(1)
    water: Share = Decimal(1)
    workload: Workload = "active"
    climate: Climate = "mild"
    exertion: Exertion = "rest"


@cache
def health_factor(health: int) -> Fraction:
    return Fraction(max(10 - health, 1), 10)


def say_scores(scores: dict[str, Any]) -> str:
    return ", ".join(_say_score(name, value) for name, value in scores.items())


def _say_score(name: str, value: Any) -> str:
    label = _LABELS.get(name, name.replace("_", " "))
    match name, value:
        case _, bool():
            return label if value else f"no longer {label}"
        case "food" | "water", _:
            return f"{label} {value:.0%} of need"
        case "breath", _:
            return f"{label} {say_duration(value)}"
        case "mass", _:
            return f"{label} {float(value):g} kg"
        case _, None:
            return f"usual {label}"
        case _:
            return f"{label} {value}".replace("_", " ")
