"""The buttons that a card's `moves` call for, as each step describes itself."""

from functools import cache

from msgspec import Struct

from rules.rulesets import RULESETS
from rules.step import Step

_KNOWN_TO_A_CARD = {"do", "who", "target"}


class MoveButton(Struct):
    label: str
    opens_form: bool  # or else one click applies the step
    takes_target: bool


@cache
def move_buttons(ruleset: str) -> dict[str, MoveButton]:
    return {do: _button(do, step) for do, step in RULESETS[ruleset].steps.items()}


def _button(do: str, step: type[Step]) -> MoveButton:
    required = {name for name, field in step.model_fields.items() if field.is_required()}
    return MoveButton(
        label=step.button_label or do.replace("_", " ").capitalize(),
        opens_form=step.button_opens_form or not required <= _KNOWN_TO_A_CARD,
        takes_target="target" in step.model_fields,
    )
