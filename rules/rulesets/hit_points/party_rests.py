"""The steps of a rest that the whole party takes together, and how long it lasts."""

from rules.body import Body
from rules.party import PartyState
from rules.refusal import Impossible
from rules.rulesets.hit_points.injuries import HitPointInjuries
from rules.rulesets.hit_points.long_rest import LongRest
from rules.rulesets.hit_points.settings import HitPointRules
from rules.rulesets.hit_points.short_rest import ShortRest
from rules.rulesets.hit_points.standing import in_a_fight
from rules.step import StepFields


def short_rest(party: PartyState) -> tuple[list[StepFields], int]:
    """Give the steps of a short rest for the party.

    Each spends hit dice as needed. Whoever has begun their own keeps the number they chose.
    """
    length, steps = HitPointRules.of(party).short_rest, []
    for body in _able_to_rest(party):
        steps.append({"do": "set", "who": body.id, "exertion": "rest", "lasts": length})
        if not (rest := ShortRest.of(body)).under_way:
            steps.append({"do": "short_rest", "who": body.id, "dice": rest.unspent(body)})
    return steps, length


def long_rest(party: PartyState) -> tuple[list[StepFields], int]:
    """Give the steps of a long rest for the party.

    They sleep, whatever the routine says, until a rest that begins or runs now has ended.
    """
    bodies, length = _able_to_rest(party), HitPointRules.of(party).long_rest
    rests = [LongRest.of(body) for body in bodies]
    ready = [rest for rest in rests if rest.under_way or rest.allowed_from(party) == party.now]
    if not ready:
        wait = min(rest.allowed_from(party) for rest in rests) - party.now
        raise Impossible("rested_lately", seconds=wait)
    length = max(rest.ends - party.now if rest.under_way else length for rest in ready)
    sleep = {"do": "set", "exertion": "sleep", "lasts": length}
    return [{**sleep, "who": body.id} for body in bodies], length


def _able_to_rest(party: PartyState) -> list[Body]:
    if in_a_fight(party):
        raise Impossible("rests_in_a_fight")
    members = (body for body in party.living if body.scores.of_the_party)
    if not (able := [body for body in members if HitPointInjuries.of(body).left]):
        raise Impossible("nobody_can_rest")
    return able
