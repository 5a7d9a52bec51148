"""The odds of the steps of Hit Points, and what a GM could do for a character."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from rules.advice import Advisor, BestCare, Harmful, Remedy
from rules.body import Body
from rules.common import remedies
from rules.common.weather import Expose, Weather
from rules.events import FATAL
from rules.facts import fact
from rules.odds import (
    GRAVE,
    HARMLESS,
    SLIGHT,
    Outcome,
    StepOdds,
    Trial,
    damage_odds,
    gathered,
    success_odds,
)
from rules.parts import State
from rules.party import PartyState
from rules.quantities.arithmetic import as_percent
from rules.quantities.dice_text import read_dice
from rules.rulesets.hit_points.air import Breath
from rules.rulesets.hit_points.dying import (
    DEATH_SAVE,
    DYING,
    SAVE_FIGURE,
    DeathSaves,
)
from rules.rulesets.hit_points.exhaustion import HUNGER, THIRST, Exhaustion
from rules.rulesets.hit_points.injuries import HitPointInjuries
from rules.rulesets.hit_points.march import MARCH
from rules.rulesets.hit_points.settings import HitPointScores
from rules.rulesets.hit_points.short_rest import ShortRest
from rules.rulesets.hit_points.steps import (
    FIRST_AID,
    FIRST_AID_FIGURE,
    HitPointFall,
    HitPointWound,
    RollDeathSave,
    Stabilize,
    first_aid_bonus,
)
from rules.rulesets.hit_points.weather import COLD, COLD_FIGURE, HEAT, WEATHER_SAVE
from rules.settings import RESTFUL
from rules.step import Step, StepFields


class HitPointAdvisor(Advisor):
    def odds(self, party: PartyState, body: Body, step: Step, trial: Trial) -> StepOdds | None:
        dying = DeathSaves.of(body).dying
        match step:
            case HitPointWound():
                return _blow_odds(body, step, trial)
            case HitPointFall():
                return _blow_odds(
                    body, HitPointWound(who=step.who, points=step.dice, scale=step.scale), trial
                )
            case RollDeathSave() if dying:
                return _death_save_odds(body, step, trial)
            case Stabilize() if dying and step.healer in party.bodies:
                return _first_aid_odds(party.bodies[step.healer], step)
            case Expose() if step.type == COLD:
                return _cold_odds(body)
        return super().odds(party, body, step, trial)

    def healers(self, party: PartyState, body: Body) -> list[tuple[str, Fraction]]:
        if not DeathSaves.of(body).dying:
            return []
        options = [(each.id, _chance(each)) for each in party.living if _would_help(each, body)]
        return sorted(options, key=lambda option: -option[1])

    def care(self, party: PartyState, body: Body, healer: str | None) -> BestCare:
        if healer and _chance(party.bodies[healer]):
            aid = {"do": "stabilize", "who": body.id, "healer": healer}
            plan = {"do": "plan", "in": 1, "steps": [aid]}
            return BestCare([aid], [fact("care.first_aid", healer=healer)], [plan])
        rest = ShortRest.of(body)
        if rest.under_way or rest.obstacle_to_spending(body, party):
            return BestCare([], [])
        resting = {"do": "short_rest", "who": body.id, "dice": rest.unspent(body)}
        return BestCare([resting], [fact("care.short_rest")])

    def bed_rest(self, party: PartyState, body: Body) -> Iterator[StepFields]:
        """Give the routine of a party that rests. Only sleep begins a long rest."""
        if body.scores.exertion in RESTFUL - {"sleep"}:
            yield {"do": "set", "who": body.id, "exertion": "sleep"}

    def remedies(
        self, party: PartyState, body: Body, harm: Harmful, lore: Mapping[str, Any]
    ) -> Iterator[Remedy]:
        if Breath.of(body).airless:
            yield remedies.one_click("breathe", body)
        if harm.what in (DYING, "") and not HitPointInjuries.of(body).left:
            for healer, chance in self.healers(party, body)[:1]:
                label = fact("remedy.first_aid", healer=healer, chance=as_percent(chance))
                yield Remedy(label, {"do": "stabilize", "who": body.id, "healer": healer})
            yield Remedy(fact("remedy.magic"), {"who": body.id}, "magic")
        yield from _relief(party, body, harm.what)
        yield from super().remedies(party, body, harm, lore)
        if harm.cause and body.missing:
            yield Remedy(fact("remedy.magic"), {"who": body.id}, "magic")


def _relief(party: PartyState, body: Body, what: str) -> Iterator[Remedy]:
    if any(exposure.type == what for exposure in Weather.of(body).exposures):
        yield remedies.one_click("shelter", body)
    if what in (THIRST, HEAT):
        yield from remedies.a_drink(party, body)
    if what in (THIRST, HUNGER):
        yield remedies.full_ration(party, body, "water" if what == THIRST else "food")
    if what == MARCH:
        yield from remedies.rest(party, body)


def _would_help(healer: Body, patient: Body) -> bool:
    unseen = healer.scores.hidden and not patient.scores.hidden
    return healer.state is State.UP and healer.scores.foe == patient.scores.foe and not unseen


def _faces(roll: int | None, sides: int) -> range:
    return range(roll, roll + 1) if roll else range(1, sides + 1)


def _chance(healer: Body, roll: int | None = None) -> Fraction:
    faces, bonus = _faces(roll, FIRST_AID.sides), first_aid_bonus(healer)
    return Fraction(sum(face + bonus >= FIRST_AID_FIGURE for face in faces), len(faces))


def _first_aid_odds(healer: Body, step: Stabilize) -> StepOdds:
    if step.success is not None:
        return StepOdds(fact("odds.outcome_entered"), success_odds(Fraction(step.success)))
    title = fact("odds.first_aid", bonus=first_aid_bonus(healer), figure=FIRST_AID_FIGURE)
    return StepOdds(title, success_odds(_chance(healer, step.roll)))


def _blow_odds(body: Body, wound: HitPointWound, trial: Trial) -> StepOdds:
    dice = read_dice(wound.points).odds()
    least, most = wound.scaled(min(dice)), wound.scaled(max(dice))
    title = fact("odds.damage", least=least, most=most, varies=least < most)
    return damage_odds(body, wound, trial)._replace(title=title)


def _cold_odds(body: Body) -> StepOdds:
    scores, faces = HitPointScores.of(body), _faces(None, WEATHER_SAVE.sides)
    bonus = scores.save_con + Exhaustion.of(body).on_d20(body)
    saves = sum(scores.protection > 0 or face + bonus >= COLD_FIGURE for face in faces)
    chance = Fraction(saves, len(faces))
    outcomes = [
        Outcome(fact("odds.bears_it"), HARMLESS, chance),
        Outcome(fact("odds.exhausted"), GRAVE, 1 - chance),
    ]
    warning = (fact("odds.cold_kills"),) if chance < 1 else ()
    return StepOdds(fact("odds.cold"), gathered(outcomes), warning)


def _death_save_odds(body: Body, step: RollDeathSave, trial: Trial) -> StepOdds:
    faces, failed = _faces(step.roll, DEATH_SAVE.sides), DeathSaves.of(body).failures

    def outcome(face: int) -> Outcome:
        after = trial(step.model_copy(update={"roll": face}))
        saves = DeathSaves.of(after)
        if not after.alive:
            code, gravity = "dead", FATAL
        elif not saves.dying:
            code, gravity = "stable" if saves.stable else "rallies", HARMLESS
        elif saves.failures > failed:
            code, gravity = "fails" if saves.failures == failed + 1 else "fails_twice", GRAVE
        else:
            code, gravity = "succeeds", SLIGHT
        return Outcome(fact(f"odds.{code}"), gravity, Fraction(1, len(faces)))

    title = fact("odds.death_save", bonus=Exhaustion.of(body).on_d20(body), figure=SAVE_FIGURE)
    return StepOdds(title, gathered(map(outcome, reversed(faces))))
