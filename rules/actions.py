"""Every action, by the name under which scenario files, the log, forms and the API know it."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules import overrides, parties, remarks, roster
from rules.action import Action
from rules.pain.afflictions import Antidote, Diagnose, Disease, OtherHarm, Poison
from rules.pain.falls import Fall
from rules.pain.orders import GiveOrder
from rules.pain.treatment import BreakOff, Treat
from rules.refusal import Refusal
from rules.rulesets import RULESETS
from rules.survival.exposure import Expose, Shelter
from rules.survival.routine import SetRoutine
from rules.survival.suffocation import Breathe, Suffocate
from rules.survival.supplies import Supply
from rules.survival.thirst import Drink

_IN_EVERY_RULESET: tuple[type[Action], ...] = (
    *(Fall, Disease, Poison, OtherHarm, Treat, BreakOff, Antidote, Diagnose, GiveOrder),
    *(Drink, Suffocate, Breathe, Expose, Shelter, Supply, SetRoutine),
    *(roster.Arrive, roster.Retire, roster.Return, roster.Set, parties.Split, parties.Merge),
    *(overrides.SetPain, overrides.Remove, overrides.Heal, overrides.AddMark, overrides.Narrow),
    *(overrides.Revive, overrides.ChangeRules, remarks.Skip, remarks.Note),
)

_ADVICE = {
    "greater_than_equal": "Enter {ge} or more.",
    "less_than_equal": "Enter {le} or less.",
    "int_type": "Enter a whole number.",
    "model_type": "Give names with their values here, as in {{name: value}}.",
    "dict_type": "Give names with their values here, as in {{name: value}}.",
    "missing": "This is needed.",
    "extra_forbidden": "There is no such field here.",
    "literal_error": "Choose {expected}.",
    "string_pattern_mismatch": "Keep this to one line of plain text.",
    "value_error": "{error}",
}


class InvalidAction(Refusal):
    """The figures are wrong in themselves, whatever state the party is in."""

    def __init__(self, problems: list[tuple[str | None, str]]) -> None:
        field, message = problems[0]
        super().__init__(message, field)
        self.problems = problems


@cache
def actions_of(ruleset: str) -> dict[str, type[Action]]:
    classes = (*RULESETS[ruleset].actions, *_IN_EVERY_RULESET)
    return {each.model_fields["do"].default: each for each in classes}


def read_action(ruleset: str, step: Mapping[str, Any], context: str | None = None) -> Action:
    known, do = actions_of(ruleset), step.get("do")
    if not isinstance(do, str) or do not in known:
        raise InvalidAction([("do", f"Choose one of this ruleset's actions: {', '.join(known)}.")])
    try:
        return known[do].model_validate(step, context=context)
    except ValidationError as error:
        raise InvalidAction(explain(error)) from None


def explain(error: ValidationError) -> list[tuple[str | None, str]]:
    """Each fault as the path of its field, if it has one, and what to do about it."""
    return [(".".join(map(str, each["loc"])) or None, advice_on(each)) for each in error.errors()]


def advice_on(fault: ErrorDetails) -> str:
    if fault["type"] in _ADVICE:
        return _ADVICE[fault["type"]].format(**fault.get("ctx", {}))
    return f"{fault['msg']}."
