"""What a story may expect of a character, and how it is read off them."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.body import Body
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
    """What is expected that no character of this ruleset could have."""
    body = ruleset.new_body("", ruleset.scores())
    readings, tables = readings_of(body), tables_of(body)
    for name, expected in expectation.items():
        if name in tables and isinstance(expected, dict):
            unknown = map(str, expected.keys())
            yield from (f"Nothing is called “{key}” here." for key in unknown if key not in names)
        elif name not in readings and name not in tables:
            yield f"Nothing is called “{name}” here."
        elif name == "state" and expected not in ("up", "down", "dead"):
            yield "A state is up, down or dead."
        elif name in tables or type(expected) is not type(
            readings[name] if readings[name] is not None else expected
        ):
            yield f"That is no value for “{name}”."


def compare(expectation: Expectation, body: Body, ids: set[str]) -> Iterator[tuple[str, Any, Any]]:
    """Each thing expected: its name, the value expected and the value found."""
    readings, tables = readings_of(body), tables_of(body)
    for name, expected in expectation.items():
        if name not in tables:
            yield name, expected, readings[name]
            continue
        for key, value in ((str(key), value) for key, value in expected.items()):
            place = f"#{body.aliases.get(key, key)}" if key in ids else key
            yield f"{name} of {key}", value, tables[name].get(place)
