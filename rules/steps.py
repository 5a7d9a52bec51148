"""Reading a step from what a scenario file, the log, a form or the API gives."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.quantities.durations import Units
from rules.refusal import Refusal
from rules.rulesets import RULESETS
from rules.step import Step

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


class InvalidStep(Refusal):
    """The figures are wrong in themselves, whatever state the party is in."""

    def __init__(self, problems: list[tuple[str | None, str]]) -> None:
        field, message = problems[0]
        super().__init__(message, field)
        self.problems = problems


def read_step(ruleset: str, step: Mapping[str, Any], context: Units | str | None = None) -> Step:
    """Check a step's fields and build it, or raise `InvalidStep`.

    `context` is the campaign's `Units` for what is typed, or else where the step comes from.
    """
    known, do = RULESETS[ruleset].steps, step.get("do")
    if not isinstance(do, str) or do not in known:
        raise InvalidStep([("do", f"Choose one of this ruleset's actions: {', '.join(known)}.")])
    try:
        return known[do].model_validate(step, context=context)
    except ValidationError as error:
        raise InvalidStep(explain(error)) from None


def explain(error: ValidationError) -> list[tuple[str | None, str]]:
    """List each fault as the path of its field, if it has one, and what to do about it."""
    return [(".".join(map(str, each["loc"])) or None, advice_on(each)) for each in error.errors()]


def advice_on(fault: ErrorDetails) -> str:
    if fault["type"] in _ADVICE:
        return _ADVICE[fault["type"]].format(**fault.get("ctx", {}))
    return f"{fault['msg']}."
