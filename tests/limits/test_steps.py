import pytest

from rules.rulesets import RULESETS
from rules.steps import InvalidStep, read_step


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    "value", ["a\0", ["a\0"], "x" * 1000, ["bite"] * 1000, 10**90], ids=lambda v: repr(v)[:9]
)
def test_no_field_of_a_step_takes_what_is_endless_or_cannot_be_stored(ruleset, value):
    for do, action in RULESETS[ruleset].steps.items():
        names = action.model_fields.keys() - {"do"}
        with pytest.raises(InvalidStep) as refusal:
            read_step(ruleset, {"do": do, "surplus": 1, **dict.fromkeys(names, value)})
        refused = {path.partition(".")[0] for path, _ in refusal.value.problems}
        assert names <= refused, do
