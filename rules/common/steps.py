"""The steps that every ruleset has."""

from rules.common import air, fights, marks, overrides, parties, plans, remarks, roster
from rules.common.effects.steps import EFFECT_STEPS
from rules.common.routine import SetRoutine
from rules.common.situations import BeginSituation, EndSituation
from rules.common.supplies import Drink, Supply
from rules.common.weather import Shelter
from rules.step import Step

COMMON_STEPS: tuple[type[Step], ...] = (
    *(Drink, air.Suffocate, air.Breathe, Shelter, Supply, SetRoutine),
    *(roster.Arrive, roster.Retire, roster.Return, roster.Set, parties.Split, parties.Merge),
    *(overrides.Remove, marks.AddMark, overrides.Narrow, overrides.Revive, overrides.ChangeRules),
    *(overrides.Diagnose, *EFFECT_STEPS),
    *(remarks.Skip, remarks.Note, plans.Plan, plans.Cancel, fights.BeginCombat, fights.EndCombat),
    *(BeginSituation, EndSituation),
)
