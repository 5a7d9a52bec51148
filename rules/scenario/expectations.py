"""What a story may expect of a character, and how it is read off them."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from rules.body import Body
from rules.parts import State
from rules.ruleset import Ruleset

Expectation = Mapping[str, Any]


def readings_of(body: Body) -> dict[str, Any]:
    general = {"penalty": body.penalty(), "mental": body.penalty(mental=True)}
    return {"state": body.state.value, **general, **body.readings}


def tables_of(body: Body) -> dict[str, dict[str, Any]]:
    """The readings that go by the id or the name of what has them, such as `pain`."""
    tables: dict[str, dict[str, Any]] = {}
    for part in body.parts:
        for name, table in part.named_readings().items():
            tables.setdefault(name, {}).update(table)
    return tables


def faults_in(expectation: Expectation, ruleset: Ruleset, names: set[str]) -> Iterator[str]:
    """Name what is expected that no character of this ruleset could have."""
    body = ruleset.new_body("", ruleset.scores())
    readings, tables = readings_of(body), tables_of(body)
    choices: dict[str, tuple[Any, ...]] = {"state": tuple(map(str, State))}
    for part in body.parts:
        choices |= part.reading_choices
    for name, expected in expectation.items():
        if name in tables and isinstance(expected, dict):
            yield from _faults_in_table(expected, names)
        elif name not in readings and name not in tables:
            yield f"Nothing is called “{name}” here."
        elif name in choices:
            if expected not in choices[name]:
                yield f"For “{name}”, choose from {json.dumps(choices[name])}."
        elif name in tables or not _is_like(expected, readings[name]):
            yield f"That is no value for “{name}”."


def _faults_in_table(expected: dict[Any, Any], names: set[str]) -> Iterator[str]:
    for key, value in expected.items():
        if str(key) not in names:
            yield f"Nothing is called “{key}” here."
        elif not (value is None or _is_like(value, 0) or _is_like(value, [0])):
            yield f"That is no value for “{key}”."


def _is_like(expected: object, usual: object) -> bool:
    """Whether a value has the type of a fit character's reading. An empty list is one of ids."""
    if isinstance(expected, list) and isinstance(usual, list):
        types = set(map(type, usual)) or {str, int}
        return all(type(each) in types for each in expected)
    return type(expected) is type(usual)


def compare(expectation: Expectation, body: Body, ids: set[str]) -> Iterator[tuple[str, Any, Any]]:
    """Give each thing expected: its name, the value expected and the value found."""
    readings, tables = readings_of(body), tables_of(body)
    for name, expected in expectation.items():
        if name not in tables:
            found = readings[name]
            of_ids = isinstance(found, list) and any(isinstance(each, str) for each in found)
            yield name, list(map(str, expected)) if of_ids else expected, found
            continue
        for key, value in ((str(key), value) for key, value in expected.items()):
            place = f"#{body.aliases.get(key, key)}" if key in ids else key
            yield f"{name} of {key}", value, tables[name].get(place)
