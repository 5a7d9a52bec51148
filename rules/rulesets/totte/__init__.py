"""Totte counts each wound as a condition on the pain scale."""

from rules.pain.ruleset import PAIN_STEPS, WOUND_CARE, PainRuleset, parts_around
from rules.pain.wording import PAIN_PHRASES
from rules.rulesets.totte.injuries import TotteEffect, TotteInjuries, TotteWound
from rules.rulesets.totte.settings import TotteRules, TotteScores


class Totte(PainRuleset):
    name = "totte"
    title = "Totte"
    summary = "Gritty. Each wound is its own pain, and may bleed, fester or heal."
    scores = TotteScores
    house_rules = TotteRules
    body_parts = parts_around(TotteInjuries)
    step_types = (TotteWound, *WOUND_CARE, TotteEffect, *PAIN_STEPS)
    phrases = {
        **PAIN_PHRASES,
        "label.armour": "Armour",
        "score.armour": "armour {value}",
        "rule.active_bleeding": "Bleeding on the move",
        "help.active_bleeding": (
            "Multiplies the time that an open wound takes to worsen, at a brisk walk or more."
            " At 0.5 it worsens twice as fast."
        ),
    }
