"""The scores and house rules of every ruleset on the pain scale."""

from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from rules.quantities.durations import DAY, HOUR, MINUTE, Duration, Interval, between
from rules.quantities.fields import Factor, exact, whole
from rules.settings import HouseRules, Scores

Infection = Annotated[
    Literal["soiled", "all", "off"],
    BeforeValidator(lambda value: "off" if value is False else value),  # as YAML reads a bare `off`
]


class PainScores(Scores):
    ignored = frozenset({"armour", "max_hp", "max_dp", "endurance"})
    main: ClassVar[tuple[str, ...]] = ("health", "dexterity", "healing")
    minor = ("mass", "breath", "protection", "appetite", "hunger_factor", "thirst_factor")
    most_for_a_latecomer = {"health": 6, "dexterity": 6, "healing": 18, "appetite": 2}
    durations = frozenset({"breath"})
    masses = frozenset({"mass"})
    skills = ("healing",)
    hardy = {"health": 30, "protection": 100}

    health: Annotated[int, whole(0, 30)] = 3
    dexterity: Annotated[int, whole(0, 30)] = 3
    healing: Annotated[int, whole(0, 100)] = 0
    mass: Annotated[Decimal, exact("0.001", 1_000_000)] = Decimal(70)
    breath: Annotated[Duration, between(0, DAY)] = MINUTE
    protection: Annotated[int, whole(-30, 100)] = 0
    hunger_factor: Factor = Decimal(1)
    thirst_factor: Factor = Decimal(1)


class PainRules(HouseRules):
    ignored = frozenset(
        {"active_bleeding", "infection", "puncture_risk", "death_at", "natural_healing"}
        | {"standard_healing", "critical_healing", "st_standard_healing", "st_critical_healing"}
    )
    durations = frozenset({"treatment_times", "exposure_interval"})

    treatment_times: Annotated[tuple[Interval, ...], Field(min_length=6, max_length=6)] = (
        MINUTE,
        5 * MINUTE,
        20 * MINUTE,
        HOUR,
        3 * HOUR,
        8 * HOUR,
    )
    crippling: bool = True
    slope: Literal["capped", "as_written"] = "capped"
    starvation: Literal["slowing", "even"] = "slowing"
    exposure_interval: Annotated[Duration, between(MINUTE)] = HOUR
    temperature: Literal["separate", "stacking"] = "separate"
    fatigue: bool = True

    @property
    def bleeding_on_the_move(self) -> Decimal:
        """What an open wound's interval is multiplied by, where wounds bleed."""
        return Decimal(1)


class InfectionRules(PainRules):
    infection: Infection = "soiled"
    puncture_risk: Annotated[int, whole(0, 100)] = 0


@cache
def health_factor(health: int) -> Fraction:
    return Fraction(max(10 - health, 1), 10)
