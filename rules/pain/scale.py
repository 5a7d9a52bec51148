"""The pain scale."""

from rules.body import FULL_BURDEN

NAMES = ("minor", "light", "moderate", "serious", "critical", "lethal", "devastating")
PENALTIES = (0, 1, 2, 4, 8, 12, 12)
HEALING_DIFFICULTIES = (1, 4, 7, 10, 13, 16)

CRITICAL = 4
LETHAL = 5
DEADLY = 6
DOWN_AT = FULL_BURDEN


def pain_name(pain: int) -> str:
    return NAMES[max(0, min(pain, DEADLY))]


def penalty_of(pain: int) -> int:
    return PENALTIES[min(pain, DEADLY)]
