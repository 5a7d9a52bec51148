"""Suggesting from a list, and reading what was typed: Discord lets people ignore suggestions."""

from collections.abc import Mapping
from itertools import islice

from campaigns.models.catalog_text import fold
from campaigns.services.errors import Refusal

Choices = Mapping[str, str]  # the label of each value

MOST_SUGGESTIONS = 25
LONGEST_SUGGESTION = 100
_NAMED_IN_A_REFUSAL = 12


def matching(choices: Choices, typed: str) -> dict[str, str]:
    """Find the choices with a word that begins as typed, those that begin so themselves first."""
    sought = fold(typed)
    found = [each for each in choices.items() if f" {sought}" in f" {fold(each[1])}"]
    return dict(sorted(found, key=lambda each: not fold(each[1]).startswith(sought)))


def named(choices: Choices, typed: str) -> list[str]:
    """Find the values that the text names in full, with or without a label's bracketed details."""
    if typed in choices:
        return [typed]
    sought, labels = fold(typed), {value: fold(label) for value, label in choices.items()}
    whole = [value for value, label in labels.items() if label == sought]
    return whole or [value for value, label in labels.items() if label.startswith(f"{sought} (")]


def choose(choices: Choices, typed: str, option: str) -> str:
    """Give the one value that the text can mean, or refuse with those that it might."""
    found = named(choices, typed) or list(matching(choices, typed))
    if len(found) == 1:
        return found[0]
    if not choices:
        raise Refusal("There is nothing to choose from just now.", option)
    labels = [choices[value] for value in found or choices]
    listed = "; ".join(labels[:_NAMED_IN_A_REFUSAL]) + "; …" * (len(labels) > _NAMED_IN_A_REFUSAL)
    fault = "" if found else f"“{typed}” is not on the list. "
    raise Refusal(f"{fault}Choose one of: {listed}.", option)


def choose_several(choices: Choices, typed: str, option: str) -> list[str]:
    """Read a list with commas, unless it is one name that has a comma in it."""
    parts = [typed] if named(choices, typed) else typed.split(",")
    return [choose(choices, part.strip(), option) for part in parts if part.strip()]


def matching_several(choices: Choices, typed: str) -> dict[str, str]:
    """Complete the last name of a list with commas."""
    before, _, last = typed.rpartition(",")
    chosen = choose_several(choices, before, "")
    return {
        ",".join([*chosen, value]): ", ".join(choices[each] for each in (*chosen, value))
        for value in matching(choices, last.strip())
        if value not in chosen
    }


def as_suggestions(choices: Choices) -> list[dict[str, str]]:
    fitting = (each for each in choices.items() if 0 < len(each[0]) <= LONGEST_SUGGESTION)
    return [
        {"name": shortened(label, LONGEST_SUGGESTION), "value": value}
        for value, label in islice(fitting, MOST_SUGGESTIONS)
    ]


def shortened(text: str, most: int) -> str:
    """Cut text to a limit of Discord's. Counting an emoji as two is safe however it counts."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * most:
        return text
    return units[: 2 * (most - 1)].decode("utf-16-le", errors="ignore") + "…"
