"""The odds of an effect's first save, and what a GM can do about one that endangers someone."""

from collections.abc import Iterator
from fractions import Fraction

from rules.advice import Harmful, Remedy
from rules.body import Body
from rules.common.effects.active import EFFECT
from rules.common.effects.contagion import Contagion
from rules.common.effects.course import Effects
from rules.common.effects.terms import EffectTerms
from rules.facts import fact
from rules.odds import GRAVE, HARMLESS, SLIGHT, Outcome, StepOdds, gathered


def effect_odds(body: Body, terms: EffectTerms) -> StepOdds | None:
    effects = Effects.of(body)
    if terms.strain in Contagion.of(body).immunities:
        title = fact("odds.of", terms=fact("immune"))
        return StepOdds(title, [Outcome(fact("odds.avoids"), HARMLESS, Fraction(1))])
    if (figure := terms.first_save) is None:
        return None
    bonus = effects.save_bonus(body, terms.ability, terms.bonus)
    chance = effects.save_chance(body, terms, figure)
    if terms.roll:
        chance = Fraction(terms.roll + bonus >= figure)
    saved = Outcome(fact("odds.avoids"), HARMLESS, chance)
    if terms.first == "halves":
        saved = Outcome(fact("odds.halves"), SLIGHT, chance)
    failed = Outcome(fact("odds.takes_hold"), GRAVE, 1 - chance)
    title = fact("odds.save", ability=terms.ability, bonus=bonus, figure=figure)
    return StepOdds(title, gathered([saved, failed]))


def effect_remedies(body: Body, harm: Harmful) -> Iterator[Remedy]:
    for effect in Effects.of(body).effects if harm.what == EFFECT else ():
        if effect.cause == harm.cause:
            on_it = {"who": body.id, "target": effect.id}
            yield Remedy(fact("remedy.end_effect"), {"do": "remove", **on_it})
            if effect.stage > 1:
                yield Remedy(fact("remedy.ease"), {"do": "ease", **on_it})
