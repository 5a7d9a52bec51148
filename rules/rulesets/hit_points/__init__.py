"""Hit Points has no pain scale: it counts points, death saves, rests and exhaustion."""

from rules.common.effects.contagion import Contagion
from rules.common.effects.course import BEAT_SAVE
from rules.common.effects.steps import GiveEffect
from rules.common.fights import Fight
from rules.common.marks import Marks
from rules.common.members import Layers, Members
from rules.common.plans import PLAN_DIE, Plans
from rules.common.routine import Routine
from rules.common.situations import Situations
from rules.common.steps import COMMON_STEPS
from rules.common.supplies import Supplies
from rules.common.weather import Expose
from rules.parts import State
from rules.ruleset import Ruleset
from rules.rulesets.hit_points.advice import HitPointAdvisor
from rules.rulesets.hit_points.air import Breath
from rules.rulesets.hit_points.dying import DEATH_SAVE, STABLE_DIE, DeathSaves
from rules.rulesets.hit_points.effects import ExhaustingEffects
from rules.rulesets.hit_points.exhaustion import LEVEL_SORTS, Exhaustion
from rules.rulesets.hit_points.injuries import HitPointInjuries
from rules.rulesets.hit_points.long_rest import Bedtime, LongRest
from rules.rulesets.hit_points.march import MARCH_SAVE, ForcedMarch
from rules.rulesets.hit_points.rations import HUNGER_SAVE, Rations
from rules.rulesets.hit_points.settings import HitPointRules, HitPointScores
from rules.rulesets.hit_points.short_rest import HIT_DIE, ShortRest
from rules.rulesets.hit_points.steps import HIT_POINT_STEPS
from rules.rulesets.hit_points.weather import COLD, HEAT, WEATHER_SAVE, ExtremeWeather
from rules.rulesets.hit_points.wording import HIT_POINT_PHRASES


class HitPoints(Ruleset):
    name = "hit-points"
    title = "Hit Points"
    summary = "Hit points, death saves, rests and exhaustion. Compatible with fifth edition."
    scores = HitPointScores
    house_rules = HitPointRules
    body_parts = (
        *(HitPointInjuries, ShortRest, LongRest, Rations, ExtremeWeather, ForcedMarch, Breath),
        *(ExhaustingEffects, DeathSaves, Exhaustion, Contagion, Marks),
    )
    party_parts = (Members, Supplies, Routine, Bedtime, Fight, Layers, Situations, Plans)
    under_full_burden = State.DEAD  # at six levels of exhaustion, with those that effects hold
    step_types = (*HIT_POINT_STEPS, Expose, GiveEffect, *COMMON_STEPS)
    exposures = (COLD, HEAT)
    targets = frozenset(LEVEL_SORTS)
    clock_dice = (
        *(DEATH_SAVE, STABLE_DIE, HIT_DIE, HUNGER_SAVE, WEATHER_SAVE, MARCH_SAVE),
        *(BEAT_SAVE, PLAN_DIE),
    )
    advisor = HitPointAdvisor()
    phrases = HIT_POINT_PHRASES
