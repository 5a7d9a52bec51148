"""Cairn Hill counts wounds in hit points, standard and critical, and keeps Stamina beside them."""

from rules.common.effects.steps import GiveEffect
from rules.pain.ruleset import PAIN_STEPS, PainRuleset, parts_around
from rules.rulesets.cairn_hill.injuries import CairnInjuries
from rules.rulesets.cairn_hill.settings import CairnRules, CairnScores
from rules.rulesets.cairn_hill.steps import CairnEndCombat, CairnWound, LoseStamina, SetBoxes
from rules.rulesets.cairn_hill.wording import CAIRN_PHRASES


class CairnHill(PainRuleset):
    name = "cairn-hill"
    title = "Cairn Hill"
    summary = "Fifteen hit points, lost to blunt or critical damage, and Stamina."
    scores = CairnScores
    house_rules = CairnRules
    body_parts = parts_around(CairnInjuries)
    # Of two steps with one name, the later holds.
    step_types = (CairnWound, LoseStamina, SetBoxes, GiveEffect, *PAIN_STEPS, CairnEndCombat)
    phrases = CAIRN_PHRASES
