"""What the steps that change scores and house rules have in common."""

from typing import Any, Self

from pydantic import ModelWrapValidatorHandler, PrivateAttr, ValidationInfo, model_validator

from rules.facts import fact
from rules.quantities.fields import typed_at_the_table
from rules.step import Step

NO_BEARING = fact("no_bearing")


class ChangesSettings(Step):
    """A step whose fields are a ruleset's settings.

    In the log or a story it may name those of a kindred ruleset. It then still leaves its line in
    the journal, as it did when it was entered.
    """

    _foreign: tuple[tuple[str, Any], ...] = PrivateAttr(())

    @model_validator(mode="wrap")
    @classmethod
    def _keep_foreign(
        cls, given: Any, read: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        step = read(given)
        if not typed_at_the_table(info) and isinstance(given, dict):
            ignored = getattr(cls, "ignored", set[str]()) - cls.model_fields.keys()
            step._foreign = tuple(each for each in given.items() if each[0] in ignored)
        return step

    def stored(self) -> dict[str, Any]:
        return super().stored() | dict(self._foreign)
