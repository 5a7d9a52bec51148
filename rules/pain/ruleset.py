"""What the rulesets on the pain scale declare alike."""

from typing import ClassVar

from rules.body import Body
from rules.common.effects.contagion import Contagion
from rules.common.effects.course import BEAT_SAVE, Effects
from rules.common.effects.terms import Ability
from rules.common.fights import Fight
from rules.common.marks import Marks
from rules.common.members import Layers, Members
from rules.common.plans import PLAN_DIE, Plans
from rules.common.routine import Routine
from rules.common.situations import Situations
from rules.common.steps import COMMON_STEPS
from rules.common.supplies import Supplies
from rules.facts import Fact, fact
from rules.pain import afflictions, infection_check, rulings
from rules.pain.advice import PainAdvisor
from rules.pain.condition import UNCAUSED, WEATHER_HARMS
from rules.pain.conditions import Conditions
from rules.pain.falls import Fall
from rules.pain.injuries import PainInjuries
from rules.pain.orders import GiveOrder, Orders
from rules.pain.scale import pain_name, penalty_of
from rules.pain.settings import PainScores
from rules.pain.survival.exposure import (
    EXPOSURE_DIE,
    ExposeAtStrength,
    HeatAndCold,
)
from rules.pain.survival.fatigue import Fatigue
from rules.pain.survival.starvation import Starvation
from rules.pain.survival.suffocation import Suffocation
from rules.pain.survival.thirst import Thirst
from rules.pain.treatment import BreakOff, Treat, Treatments
from rules.parts import Part, State
from rules.quantities.dice import Die
from rules.ruleset import Ruleset
from rules.step import Step

AVERAGE_SCORE = 3

_TRACKS = (Starvation, Thirst, Suffocation, Fatigue)

PAIN_STEPS: tuple[type[Step], ...] = (
    *(
        Fall,
        afflictions.GiveDisease,
        afflictions.GivePoison,
        afflictions.OtherHarm,
        ExposeAtStrength,
    ),
    *(Treat, BreakOff, afflictions.Antidote, GiveOrder),
    *(rulings.SetPain, rulings.Heal),
    *COMMON_STEPS,
)
WOUND_CARE = (infection_check.Clean, infection_check.Dress, infection_check.Extract)


class PainEffects(Effects, tag="effects"):
    def penalty_of(self, level: int) -> int:
        return penalty_of(level)

    def level_fact(self, level: int) -> Fact:
        return fact("effect.pain", name=pain_name(level))

    def save_bonus(self, body: Body, ability: Ability, entered: int | None) -> int:
        scores = PainScores.of(body)
        score = {"con": scores.health, "dex": scores.dexterity}.get(ability, AVERAGE_SCORE)
        return score - AVERAGE_SCORE if entered is None else entered


def parts_around(injuries: type[PainInjuries]) -> tuple[type[Part], ...]:
    return Conditions, injuries, *_TRACKS, HeatAndCold, Contagion, PainEffects, Marks


class PainRuleset(Ruleset):
    party_parts = (Treatments, Members, Supplies, Routine, Orders, Fight, Layers, Situations, Plans)
    under_full_burden = State.DOWN
    advisor = PainAdvisor()
    exposures = WEATHER_HARMS
    targets = frozenset([*UNCAUSED, *(track.name for track in _TRACKS)])
    clock_dice: ClassVar[tuple[Die, ...]] = (
        EXPOSURE_DIE,
        infection_check.CHECK_DIE,
        infection_check.LEVEL_DIE,
        BEAT_SAVE,
        PLAN_DIE,
    )
