"""An entry as a row of cells: which columns there are, and how each is read."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import Disease, Effect, Entry, Poison
from campaigns.models.catalog_text import fold

Cells = dict[str, str | int | bool | None]

KINDS: dict[str, type[Entry]] = {"disease": Disease, "poison": Poison, "effect": Effect}

_COURSE = ("name", "strength", "delay", "buildup", "healing", "progression", "mental")
_WORDS = ("symptoms", "severe_symptoms", "notes")
COLUMNS: dict[type[Entry], tuple[str, ...]] = {
    Disease: (*_COURSE, "contagion", "immunity", *_WORDS),
    Poison: (*_COURSE, "routes", "per_doubling", "antidote", "antidote_factor", *_WORDS),
    Effect: (
        *("name", "category", "ruleset", "says", "tone", "known_to", "diagnosed", "delay", "lasts"),
        *("save", "ability", "first", "damage", "every", "repeat_save", "successes"),
        *("repeat_damage", "repeat_healing", "level", "down", "mental", "stages", "wakes"),
        *("no_rest", "contagion", "immunity", "routes", *_WORDS),
    ),
}
# The columns whose fields go by another name.
_FIELDS = {"save": "difficulty"}
_COLUMN_OF = {field: column for column, field in _FIELDS.items()}

# TRUE and FALSE as spreadsheets write them in each language, then what people type.
_YES_AND_NO = (
    "true/false wahr/falsch vrai/faux verdadero/falso verdadeiro/falso vero/falso waar/onwaar "
    "sant/falskt sand/falsk sann/usann tosi/epätosi prawda/fałsz pravda/nepravda igaz/hamis "
    "adevărat/fals doğru/yanlış DOĞRU/YANLIŞ истина/ложь істина/хибність αληθές/ψευδές "
    "ΑΛΗΘΕΣ/ΨΕΥΔΕΣ yes/no y/n 1/0 x/no ✓/✗ ja/nein ja/nee ja/nej oui/non sí/no sì/no si/no "
    "sim/não tak/nie да/нет"
)
_TRUTHS = {
    fold(word): truth
    for pair in _YES_AND_NO.split()
    for word, truth in zip(pair.split("/"), (True, False), strict=True)
}
# A spreadsheet may pad a whole number with ".0" or ",00". Three zeros could be a thousand.
_NUMBER = re.compile(r"[+-]?(?:\d{1,9}(?:[.,]00?)?|\d(?:[.,]\d{1,15})?[eE][+-]?0{0,2}\d)")


def field_of(column: str) -> str:
    return _FIELDS.get(column, column)


def cells_of(entry: Entry) -> Cells:
    return {column: getattr(entry, field_of(column)) for column in COLUMNS[type(entry)]}


def say_cell(value: str | int | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def fill(entry: Entry, typed: Mapping[str, str]) -> dict[str, str]:
    """Set and check the entry's fields. Returns what is wrong, by column."""
    problems = {}
    for column, text in typed.items():
        name = field_of(column)
        try:
            setattr(entry, name, _read_cell(entry._meta.get_field(name), text.strip()))
        except ValueError as error:
            problems[column] = str(error)
    try:
        entry.check_step_fields()
    except ValidationError as error:
        problems = {
            _COLUMN_OF.get(name, name): _say(errors[0]) for name, errors in error.error_dict.items()
        } | problems
    return problems


def _say(error: ValidationError) -> str:
    return (
        "This cannot be empty. Fill it in."
        if error.code in {"blank", "null"}
        else error.messages[0]
    )


def _read_cell(field: Any, text: str) -> object:
    if not text:
        return field.get_default()
    if isinstance(field, models.BooleanField):
        return _read_yes_or_no(text)
    if isinstance(field, models.IntegerField):
        return _read_number(text.removesuffix("%") if field.name == "contagion" else text)
    if field.choices:
        return _read_choice(dict(field.choices), text)
    if field.name in ("notes", "stages"):
        return "\n".join(text.splitlines())
    return " ".join(text.split())


def _read_choice(choices: dict[str, str], text: str) -> str:
    for value, label in choices.items():
        if fold(text) in (value, fold(label)):
            return value
    raise ValueError(f"“{text[:40]}” is not on the list. Choose from {', '.join(choices)}.")


def _read_yes_or_no(text: str) -> bool:
    if fold(text) not in _TRUTHS:
        raise ValueError(f"“{text[:40]}” is unclear. Type yes or no.")
    return _TRUTHS[fold(text)]


def _read_number(text: str) -> int:
    typed = re.sub("[−–]", "-", text).strip()
    if not _NUMBER.fullmatch(typed) or (number := Decimal(typed.replace(",", "."))) % 1:
        raise ValueError(f"“{text[:40]}” is not a whole number. Type one, such as 5.")
    return int(number)
