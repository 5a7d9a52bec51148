"""Permanent penalties, before they are left: which are bound to come, and which can be spared."""

from rules.body import Body
from rules.house_rules import HouseRules
from rules.pain.condition import Condition


def will_cripple(condition: Condition, rules: HouseRules) -> bool:
    """Whether it leaves a permanent penalty when it is gone, as things stand."""
    return rules.crippling and condition.was_critical and not condition.treated


def marked_penalty(body: Body) -> int:
    return sum([mark.penalty for mark in body.marks])


def lasting_penalty(body: Body, rules: HouseRules) -> int:
    """The permanent penalties that they have, and those that no treatment can spare any more."""
    past_treating = [each for each in body.conditions if each.mended and will_cripple(each, rules)]
    choked = rules.crippling and body.suffocation.was_critical
    return marked_penalty(body) + len(past_treating) + choked
