"""A stored step, as it would be typed into the form that entered it."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from campaigns.forms.fields import Pick
from rules.quantities.durations import spell_duration
from rules.step import Step


def as_typed(step: Step, fields: Mapping[str, forms.Field]) -> Iterator[tuple[str, Any]]:
    """What was left out stays blank, except where the field has no blank."""
    entered = step.model_fields_set
    for name, value in step.model_dump(mode="json").items():
        field = fields.get(name)
        if field and (name in entered or field.initial or type(field) is forms.BooleanField):
            yield name, _typed(field, value)


def _typed(field: forms.Field, value: Any) -> Any:
    if value is None or (isinstance(field, Pick) and not field.valid_value(value)):
        return ""
    if isinstance(field, forms.NullBooleanField):
        return str(value).lower()
    if isinstance(field, forms.CharField) and isinstance(value, int):
        return spell_duration(value)
    return value
