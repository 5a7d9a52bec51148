"""The one place where facts and events are put into words.

Each ruleset brings a table of phrases, by code. A phrase formats its fact's figures:

    {seconds:duration}   a format from `_FORMATS`, or a function in the table
    {exertion:activity}  the phrase "activity.sleep", "activity.rest" and so on
    {open:?, open}       this text only if the figure is true; with "!", only if it is false
    {blocks:, then }     facts inside a fact, with what parts them; or {scores:sentence}
    {words.points}       the campaign's own word
"""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from string import Formatter
from typing import Any, NamedTuple

from rules.events import Event
from rules.facts import Fact
from rules.quantities.arithmetic import as_number, plain, signed
from rules.quantities.durations import say_duration, spell_duration
from rules.quantities.units import as_feet, as_pounds

Phrases = Mapping[str, str | Callable[[Any], str]]

# A line that was stored as a sentence, before the journal held facts.
VERBATIM = "verbatim"

# A phrase about a character may leave its subject out, as in "Spends a hit die, and regains 4".
_VERB = re.compile(r"(^[A-Z]|(?<=, and ))[a-z]*s\b")
_IRREGULAR = {"Is": "Are", "Has": "Have", "Goes": "Go", "is": "are", "has": "have", "goes": "go"}

# Every ruleset's phrases, for a fact that is worded where no ruleset is at hand.
_any_ruleset: dict[str, Any] = {}


class Vocabulary(NamedTuple):
    """What differs from reader to reader."""

    imperial: bool = False
    points: str = "Damage Points"
    endurance: str = "Endurance"
    name: Callable[[str], str] = str  # of a character, by id
    phrases: Mapping[str, Any] = _any_ruleset


USUAL_VOCABULARY = Vocabulary()


def register(phrases: Phrases) -> None:
    _any_ruleset.update({**phrases, **_any_ruleset})


def say(fact: Fact, words: Vocabulary = USUAL_VOCABULARY, **context: object) -> str:
    if fact.code == VERBATIM:
        text = str(fact.figures["text"])
        for name in context.keys() & {"harm", "healer"}:
            text = text.replace(f"{{{name}}}", str(context[name]))
        return text
    figures = {"words": words, **context, **fact.figures}
    return _Formatter(words).vformat(words.phrases[fact.code], (), figures)


def say_event(
    event: Event, harm: str, words: Vocabulary = USUAL_VOCABULARY, *, several: bool = False
) -> str:
    """Say what happened. The caller names the harm, and puts one name, or `several`, in front."""
    told, healer = event.fact or Fact(event.kind), words.name(event.healer)
    if several and _VERB.match(phrase := words.phrases.get(told.code, "")):
        plural = _VERB.sub(lambda verb: _IRREGULAR.get(verb[0], verb[0][:-1]), phrase)
        words = words._replace(phrases={**words.phrases, told.code: plural})
    return say(told, words, harm=harm, healer=healer, value=event.value)


def say_working(working: Iterable[Fact], words: Vocabulary = USUAL_VOCABULARY) -> str:
    return "; ".join(say(each, words) for each in working)


def count_points(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"


_FORMATS: dict[str, Callable[[Any], str]] = {
    "duration": say_duration,
    "full_duration": spell_duration,
    "number": lambda number: as_number(Decimal(number)),
    "percent": lambda share: f"{Decimal(share):.0%}",
    "plain": plain,
    "points": count_points,
    "signed": signed,
}


class _Formatter(Formatter):
    def __init__(self, words: Vocabulary) -> None:
        self.words = words

    def format_field(self, value: Any, spec: str) -> str:
        if spec.startswith(("?", "!")):
            return spec[1:] if bool(value) == (spec[0] == "?") else ""
        if isinstance(value, Fact):
            return say(value, self.words)
        if isinstance(value, list):
            return self._listed(value, spec)
        return self._figure(value, spec) if spec else str(value)

    def _listed(self, facts: list[Fact], spec: str) -> str:
        if spec != "sentence":
            return (spec or ", ").join(say(each, self.words) for each in facts)
        text = self._listed(facts, "")
        return text[:1].upper() + text[1:]

    def _figure(self, value: Any, spec: str) -> str:
        imperial = self.words.imperial
        match spec:
            case "name":
                return self.words.name(value)
            case "metres":
                length = Decimal(value)
                return f"{as_feet(length)} ft" if imperial else f"{as_number(length)} m"
            case "kilograms":
                mass = Decimal(value)
                return f"{as_pounds(mass)} lb" if imperial else f"{as_number(mass)} kg"
        format_of = _FORMATS.get(spec) or self.words.phrases.get(spec)
        return format_of(value) if format_of else say(Fact(f"{spec}.{value}"), self.words)
