"""The values in stored state that JSON has no form for. Each is stored as text."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import json

from rules.quantities.fields import FROM_STORAGE, Input
from rules.ruleset import Ruleset
from rules.settings import HouseRules, Scores
from rules.timers import EMPTY


def flatten(value: Fraction | Ruleset | Input) -> str:
    return str(value) if type(value) is Fraction or isinstance(value, Ruleset) else _as_text(value)


@lru_cache(maxsize=4096)
def _as_text(entered: Input) -> str:
    return entered.model_dump_json()


@lru_cache(maxsize=4096)
def rebuild(ruleset: Ruleset, kind: type[Any], text: str) -> Any:
    """Read a value that is stored as text. All are immutable, and most come over and over."""
    if kind is Fraction:
        # As text, "1e999999999" would take for ever.
        return Fraction(*map(int, text.split("/"))) or EMPTY
    if kind is Ruleset:
        return {ruleset.name: ruleset}[text]
    fields = json.decode(text)
    models: dict[type[Input], type[Input]] = {
        Scores: ruleset.scores,
        HouseRules: ruleset.house_rules,
    }
    model = models.get(kind) or ruleset.steps[fields["do"]]
    return model.model_validate(fields, context=FROM_STORAGE)
