"""Inputs that the forms share. For an action's figures, the rules' own models set the limits."""

import re
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from typing import Any

from django import forms

from campaigns.models.keys import KEY_LENGTH, derived_key, new_key
from rules.common.roster import MOST_CHARACTERS
from rules.quantities.duration_text import tidy

_NO_MEMORY = {"autocomplete": "off"}


class KeyField(forms.RegexField):
    """A hidden random key.

    Made when the form is drawn, so that sending one form twice is one action.
    """

    widget = forms.HiddenInput
    default_error_messages = dict.fromkeys(
        ["required", "invalid"], "This form is out of date. Reload the page."
    )

    def __init__(self) -> None:
        super().__init__(rf"\A[a-z0-9]{{{KEY_LENGTH}}}\Z", initial=new_key)


class _KeyOfContents(forms.HiddenInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> str | None:
        return derived_key(data[name], sorted(data.lists())) if data.get(name) else None


class PageKeyField(KeyField):
    """The back button or a lost answer leaves an old key, so what is typed is part of it too."""

    widget = _KeyOfContents


class Who(forms.MultipleChoiceField):
    """One who has died or left since the form was drawn is let through, for the rules to say so."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"required": "Choose at least one character."}

    def to_python(self, value: Any) -> list[str]:
        chosen = list(dict.fromkeys(super().to_python(value) or []))
        if len(chosen) > MOST_CHARACTERS:
            raise forms.ValidationError(f"Choose {MOST_CHARACTERS} characters at most.")
        return chosen

    def valid_value(self, value: str) -> bool:
        return True


class Pick(forms.ChoiceField):
    default_error_messages = {
        "required": "Choose one.",
        "invalid_choice": "That is no longer on the list. Choose again.",
    }

    def keep_place_of(self, chosen: str | None) -> None:
        """Offer a blank first if `chosen` has left the list, or a browser would pick another."""
        if self.widget.input_type == "select" and not self.valid_value(chosen or ""):
            self.choices = [("", "Choose again"), *self.widget.choices]


class Target(Pick):
    """A character and one of their conditions."""

    @staticmethod
    def join(who: str, target: str) -> str:
        return f"{who}:{target}"

    @staticmethod
    def split(value: str) -> dict[str, str]:
        who, _, target = value.partition(":")
        return {"who": who, "target": target} if target else {"who": who}


def offer(field: forms.Field, choices: Mapping[str, str]) -> None:
    """Set the choices that are known only once the form has its party."""
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices.items())


class _Figure(forms.Field):
    """A number that may be typed with a printed minus sign, or with one of its `units` after it."""

    def __init__(self, *, units: Collection[str] = (), **options: Any) -> None:
        super().__init__(**options)
        self.units = units

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            figure, unit = split_unit(value)
            value = figure if unit in ("", *self.units) else value
        return super().to_python(value)


class _WholeFigure(_Figure, forms.IntegerField):
    pass


class _DecimalFigure(_Figure, forms.DecimalField):
    pass


def split_unit(text: str) -> tuple[str, str]:
    """Split “30 ft.” into “30” and “ft”."""
    typed = tidy(text)
    unit = re.split(r"\d", typed)[-1]
    return typed.removesuffix(unit) or typed, unit.strip()


def number(label: str, placeholder: str = "", **options: Any) -> forms.IntegerField:
    # As text, because a number input drops what it cannot read instead of sending it back.
    widget = forms.TextInput({"placeholder": placeholder, "inputmode": "numeric", **_NO_MEMORY})
    return _WholeFigure(label=label, widget=widget, **{"required": False, **options})


def percentage(label: str, placeholder: str = "", **options: Any) -> forms.IntegerField:
    return number(label, placeholder, units=("%", "percent", "per cent"), **options)


def amount(label: str, placeholder: str = "", **options: Any) -> forms.DecimalField:
    widget = forms.TextInput({"placeholder": placeholder, "inputmode": "decimal", **_NO_MEMORY})
    messages = {"invalid": "Enter a number, with a point for decimals, such as 1.5."}
    options = {"required": False, "max_digits": 20, "error_messages": messages, **options}
    return _DecimalFigure(label=label, widget=widget, **options)


def words(label: str, placeholder: str = "", **options: Any) -> forms.CharField:
    widget = forms.TextInput({"placeholder": placeholder, **_NO_MEMORY})
    options = {"required": False, "max_length": 60, **options}
    return forms.CharField(label=label, widget=widget, **options)


def input_for(value: object) -> Callable[..., forms.Field]:
    inputs: dict[type, Callable[..., forms.Field]] = {int: number, Decimal: amount, str: words}
    return inputs[type(value)]


def tick(label: str, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **options)


def one_of(label: str, choices: dict[str, str], **options: Any) -> Pick:
    """Make a field that offers a few choices.

    The first is chosen to begin with; if its value is blank, the field is left out.
    """
    options = {"required": "" not in choices, "initial": next(iter(choices)), **options}
    return Pick(label=label, choices=choices, **options)


def chips(label: str, choices: dict[str, str], **options: Any) -> Pick:
    return one_of(label, choices, widget=forms.RadioSelect, **options)


def yes_or_no(label: str, unset: str, yes: str, no: str) -> forms.NullBooleanField:
    choices = [("", unset), ("true", yes), ("false", no)]
    return forms.NullBooleanField(label=label, widget=forms.Select(choices=choices))
