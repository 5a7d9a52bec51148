"""A party as one player knows it."""

from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from rules.body import Body
from rules.forecast.narrowing import ration
from rules.pain.condition import Condition, Phase
from rules.pain.orders import Order
from rules.pain.treatment import Treat, Treatment, why_untreatable
from rules.parts import State
from rules.rulesets import RULESETS
from rules.scores import Scores
from rules.storage import copy_of
from rules.world import World

AILMENT = "ailment"
_A_STRANGERS_CHANCE = Fraction(1, 2)
# How the others bear march, weather and hunger is their own affair.
_HARDY = Scores(health=30, protection=100, appetite=Decimal(0), npc=True)


def as_known_to(world: World, own: Collection[str], *, open_party: bool = False) -> World:
    """A copy with only what the player of those characters knows.

    Anyone else appears only as a pair of healing hands: while treating one of theirs or, in an
    open party, while up and about.
    """
    whole = copy_of(world)
    known = World(whole.id, whole.ruleset, whole.rules, whole.now, routine=whole.routine)
    theirs = {who for who, body in whole.bodies.items() if who in own and not body.scores.hidden}
    treatments = [each for each in whole.treatments if each.patient in theirs]
    healers = {each.healer for each in treatments}
    for who, body in whole.bodies.items():
        in_view = open_party and body.state is State.UP and not body.scores.hidden
        if who in theirs:
            known.bodies[who] = _as_felt(body, theirs)
        elif in_view or (who in healers and not body.scores.hidden):
            known.bodies[who] = _helper(body, _order(body, theirs) if in_view else None)
    known.treatments = [_as_watched(each, known) for each in treatments]
    known.supplies = ration(whole, known)
    if any(body.order for body in known.bodies.values()):
        known.orders_due = known.now + 1
    return known


def _as_felt(body: Body, theirs: set[str]) -> Body:
    # By when they began: the order in which they were caught is part of the secret.
    begun = sorted((each for each in body.conditions if each.begun), key=lambda each: each.since)
    conditions = [each if each.diagnosed else _symptoms(each) for each in begun]
    marks = [
        mark if mark.diagnosed else replace(mark, what=AILMENT, cause="") for mark in body.marks
    ]
    felt = replace(body, conditions=conditions, marks=marks, carriages=[], immunities=[])
    felt.order = _order(body, theirs)
    felt.plan()
    return felt


def _symptoms(condition: Condition) -> Condition:
    """With no course to go by, it is taken to stay as it is."""
    return Condition(
        condition.id,
        AILMENT,
        peak=condition.pain,
        mental=condition.mental,
        since=condition.since,
        phase=Phase.HEALING,
        pain=condition.pain,
        mended=not condition.healer and bool(why_untreatable(condition)),
        healer=condition.healer,
        diagnosed=False,
        feats=condition.feats,
    )


def _helper(body: Body, order: Order | None) -> Body:
    scores = _HARDY.model_copy(update={"healing": body.scores.healing})
    return Body(body.id, scores, type(body.injuries)(), order=order)


def _order(body: Body, theirs: set[str]) -> Order | None:
    order = body.order
    return order and replace(order, tried=[each for each in order.tried if each[0] in theirs])


def _as_watched(treatment: Treatment, known: World) -> Treatment:
    """Its odds as they look from outside: the GM may have entered the die, or the outcome."""
    condition = known.bodies[treatment.patient].present(treatment.target)
    if healer := known.bodies.get(treatment.healer):
        treat = Treat.model_construct(who=treatment.patient, target=condition.id, healer=healer.id)
        chance = treat.chance(condition, healer)
    else:
        healer = Body(f"stranger {len(known.bodies)}", _HARDY, RULESETS[known.ruleset].injuries())
        known.bodies[healer.id], condition.healer = healer, healer.id
        chance = _A_STRANGERS_CHANCE
    return replace(treatment, healer=healer.id, success=False, working="", chance=chance)
