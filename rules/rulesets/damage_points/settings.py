from typing import Annotated, Literal

from pydantic import BeforeValidator

from rules.pain.settings import InfectionRules, PainScores
from rules.quantities.durations import DAY, Interval
from rules.quantities.fields import MOST_POINTS, usual_if_none, whole

ENDURANCE = 20


class PointScores(PainScores):
    main = ("max_dp", "endurance", *PainScores.main)

    max_dp: Annotated[int, whole(1, MOST_POINTS)] = 20
    endurance: Annotated[int, whole(0, 1000), usual_if_none(ENDURANCE)] = ENDURANCE


def _all_or_off(value: object) -> object:
    """Read the house rule on infection.

    Every open wound is checked here, so Totte's "soiled" means all. YAML reads `off` as false.
    """
    return "off" if value is False else "all" if value == "soiled" else value


class PointRules(InfectionRules):
    durations = InfectionRules.durations | {"natural_healing"}

    infection: Annotated[Literal["all", "off"], BeforeValidator(_all_or_off)] = "all"
    natural_healing: Interval = DAY
    death_at: Annotated[int, whole(-10_000, 0)] = -10
