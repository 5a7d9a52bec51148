from rules.body import Body
from rules.common.effects.course import EffectPenalty, Effects
from rules.common.effects.terms import Ability
from rules.events import Audience
from rules.facts import Fact, fact
from rules.rulesets.hit_points.exhaustion import PENALTY_PER_LEVEL, Exhaustion
from rules.rulesets.hit_points.settings import HitPointScores


class ExhaustingEffects(Effects, tag="effects"):
    """Effects whose levels are levels of exhaustion."""

    @property
    def spoil_rest(self) -> bool:
        return any(each.stage and each.terms.no_rest for each in self.effects)

    @property
    def burden(self) -> int:
        return self.penalty_of(sum(each.level for each in self.effects))

    def penalty_of(self, level: int) -> int:
        return PENALTY_PER_LEVEL * level

    def level_fact(self, level: int) -> Fact:
        return fact("badge.exhaustion", level=level)

    def secret_toll(self) -> int:
        secret = [each.level for each in self.effects if each.audience is Audience.GM]
        return -self.penalty_of(sum(secret)) if secret else 0

    def save_bonus(self, body: Body, ability: Ability, entered: int | None) -> int:
        bonus = HitPointScores.of(body).save(ability) if entered is None else entered
        return bonus + Exhaustion.of(body).on_d20(body)

    def penalties(self) -> list[EffectPenalty]:
        """Exhaustion is one penalty on every test, even if the effect that holds it is mental."""
        return [EffectPenalty(self.burden, mental=False)]
