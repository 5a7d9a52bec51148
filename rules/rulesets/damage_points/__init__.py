"""Damage Points counts wounds against one pool, and lets them fester."""

from rules.common.effects.steps import GiveEffect
from rules.pain.ruleset import PAIN_STEPS, WOUND_CARE, PainRuleset, parts_around
from rules.rulesets.damage_points.infection import EASE_DIE, WORSEN_DIE
from rules.rulesets.damage_points.injuries import PointInjuries
from rules.rulesets.damage_points.settings import PointRules, PointScores
from rules.rulesets.damage_points.steps import Cure, Magic, PointWound, SetPoints
from rules.rulesets.damage_points.wording import POINT_PHRASES


class DamagePoints(PainRuleset):
    name = "damage-points"
    title = "Damage Points"
    summary = "One pool of points, which wounds and infection drain."
    scores = PointScores
    house_rules = PointRules
    body_parts = parts_around(PointInjuries)
    step_types = (PointWound, Magic, Cure, SetPoints, *WOUND_CARE, GiveEffect, *PAIN_STEPS)
    clock_dice = (*PainRuleset.clock_dice, EASE_DIE, WORSEN_DIE)
    renamable = ("points", "endurance")
    phrases = POINT_PHRASES
