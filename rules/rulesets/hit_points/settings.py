from typing import Annotated, Literal

from pydantic import ValidatorFunctionWrapHandler, WrapValidator

from rules.common.effects.terms import Ability
from rules.quantities.durations import HOUR, MINUTE, Duration, Interval, between
from rules.quantities.fields import MOST_POINTS, PointsOrDice, whole
from rules.settings import HouseRules, Scores

ALL = "all"
MOST_HIT_DICE = 100
LARGEST_HIT_DIE = 20
HIGHEST_BONUS = 100

Bonus = Annotated[int, whole(-30, HIGHEST_BONUS)]


class HitPointScores(Scores):
    main = ("max_hp", "hit_dice", "hit_die", "con", "save_con", "healing")
    minor = ("save_str", "save_dex", "save_int", "save_wis", "save_cha", "protection", "appetite")
    most_for_a_latecomer = {"hit_dice": 20, "con": 10, "healing": 20, "appetite": 2}
    skills = ("healing",)
    hardy = {"max_hp": MOST_POINTS, "save_con": HIGHEST_BONUS, "protection": 1}

    max_hp: Annotated[int, whole(1, MOST_POINTS)] = 10
    hit_dice: Annotated[int, whole(0, MOST_HIT_DICE)] = 1
    hit_die: Annotated[int, whole(2, LARGEST_HIT_DIE)] = 8
    con: Bonus = 0
    save_str: Bonus = 0
    save_dex: Bonus = 0
    save_con: Bonus = 0
    save_int: Bonus = 0
    save_wis: Bonus = 0
    save_cha: Bonus = 0
    healing: Bonus = 0
    protection: Bonus = 0

    def save(self, ability: Ability) -> int:
        bonus: int = getattr(self, f"save_{ability}")
        return bonus


def _all_or_points(value: object, as_points: ValidatorFunctionWrapHandler) -> object:
    return ALL if isinstance(value, str) and value.strip().lower() == ALL else as_points(value)


class HitPointRules(HouseRules):
    durations = frozenset({"short_rest", "long_rest", "rest_gap"})

    dying: Literal["saves", "dead"] = "saves"
    short_rest: Interval = HOUR
    long_rest: Annotated[Duration, between(MINUTE)] = 8 * HOUR
    rest_gap: Duration = 16 * HOUR
    long_rest_heals: Annotated[PointsOrDice, WrapValidator(_all_or_points)] = ALL
