"""The likely course of an effect, worked out beat by beat from the rules' own odds and moves."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from campaigns.models import Effect
from rules.common.effects.active import ActiveEffect
from rules.common.effects.course import Effects
from rules.common.effects.terms import EffectTerms, Progress
from rules.events import FATAL
from rules.quantities.dice_text import read_delay, read_dice
from rules.ruleset import Ruleset
from rules.rulesets import RULESETS

BONUSES = (-1, 2, 5)
MOST_BEATS = 200
_NEGLIGIBLE = 0.005


@dataclass
class EffectOutlook:
    """How an effect is likely to go.

    For those with one bonus to their saves. Shares are of all who are exposed.
    """

    bonus: int | None  # none if it has no save
    resisted: float
    # Each second since it took hold at which they change, with the share in each stage.
    shares: list[tuple[int, dict[int, float]]] = field(default_factory=list)
    dead: float = 0  # of its level: damage is only added up
    damage: float = 0

    @property
    def remaining(self) -> float:
        return sum(self.shares[-1][1].values())

    @property
    def usual_length(self) -> int | None:
        """Find when it is over for half of those on whom it took hold."""
        half = (1 - self.resisted) / 2
        return next((at for at, shares in self.shares if sum(shares.values()) <= half), None)


def effect_outlooks(entry: Effect) -> list[EffectOutlook]:
    terms = entry.as_charted("patient")
    assert isinstance(terms, EffectTerms)
    own = entry.ruleset or (entry.campaign.ruleset if entry.campaign else "")
    ruleset = RULESETS.get(own) or next(iter(RULESETS.values()))
    saves = terms.first_save is not None or (terms.every and terms.beat_save is not None)
    bonuses = BONUSES if saves else (None,)
    return [_outlook(terms.model_copy(update={"bonus": each}), ruleset) for each in bonuses]


def _outlook(terms: EffectTerms, ruleset: Ruleset) -> EffectOutlook:
    outlook = EffectOutlook(terms.bonus, _save_chance(terms, ruleset, 0, terms.first_save))
    afflicted = 1 - outlook.resisted
    outlook.damage = afflicted * _mean(terms.damage)
    if terms.first == "halves":
        outlook.damage += outlook.resisted * _mean(terms.damage, divided_by=2)
    cases = {} if terms.only_damages else {Progress(1, 0): afflicted}
    cases = _note(outlook, terms, 0, cases)
    ends = _middle(terms.lasts) if terms.lasts else None
    stages = range(1, terms.last_stage + 1)
    chances = {stage: _save_chance(terms, ruleset, stage, terms.beat_save) for stage in stages}
    beats = range(terms.every, (MOST_BEATS + 1) * terms.every, terms.every) if terms.every else ()
    for at in beats:
        if outlook.remaining < _NEGLIGIBLE or (ends is not None and at > ends):
            break
        cases = _note(outlook, terms, at, _beat(outlook, terms, chances, cases))
    if ends is not None and outlook.remaining >= _NEGLIGIBLE:
        followed = not terms.every or ends < (MOST_BEATS + 1) * terms.every
        outlook.shares += [(ends, {})] if followed else []
    return outlook


def _beat(
    outlook: EffectOutlook,
    terms: EffectTerms,
    chances: dict[int, float],
    cases: dict[Progress, float],
) -> dict[Progress, float]:
    after: dict[Progress, float] = defaultdict(float)
    for progress, share in cases.items():
        saved = share * chances[progress.stage]
        worse = terms.after_beat(progress, saved=False)
        after[terms.after_beat(progress, saved=True)] += saved
        after[worse] += share - saved
        outlook.damage += (share - saved) * _mean(terms.beat_damage(worse.stage))
    return after


def _note(
    outlook: EffectOutlook, terms: EffectTerms, at: int, cases: dict[Progress, float]
) -> dict[Progress, float]:
    """Record how things stand. Gives those who are alive, and still have it."""
    left, shares = {}, defaultdict[int, float](float)
    for progress, share in cases.items():
        if progress.stage and (terms.stage(progress.stage).level or 0) >= FATAL:
            outlook.dead += share
        elif progress.stage and share:
            left[progress] = share
            shares[progress.stage] += share
    outlook.shares.append((at, dict(shares)))
    return left


def _save_chance(terms: EffectTerms, ruleset: Ruleset, stage: int, figure: int | None) -> float:
    """Work out the chance of a save, which a stage's own level may lower."""
    if figure is None:
        return 0
    body = ruleset.new_body(terms.who, ruleset.scores())
    effects = Effects.of(body)
    effects.effects.append(ActiveEffect(terms.id, "", terms, 0, stage=stage))
    return float(effects.save_chance(body, terms, figure))


@lru_cache(maxsize=256)
def _mean(points: str | None, divided_by: int = 1) -> float:
    odds = read_dice(points or "0").odds()
    return sum(total // divided_by * float(chance) for total, chance in odds.items())


def _middle(lasts: str) -> int:
    span = read_delay(lasts)
    return (span.lowest + span.highest) // 2
