"""What the site needs to know of a ruleset, beyond its rules and its forms.

Each ruleset declares a `PROFILE` in `campaigns/rulesets/<its name>/profile.py`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from campaigns.models import RequestKind
from rules.events import Event
from rules.facts import Fact
from rules.party import PartyState
from rules.refusal import Refusal
from rules.rulesets import RULESETS
from rules.settings import RESTFUL
from rules.step import StepFields


class RequestInWords(NamedTuple):
    """What the sentence for a player's request is made from."""

    step: StepFields
    name: str  # what the player called it
    target: str  # the condition that it is for, with its owner's name
    say: Callable[[Fact], str]


@dataclass(frozen=True)
class Askable:
    """An action that a player may ask for."""

    kind: RequestKind
    fields: tuple[str, ...]  # those that they may fill in
    wording: Callable[[RequestInWords], str]  # the sentence, after the character's name
    check: Callable[[StepFields], None] = lambda fields: None  # refuses values that are the GM's
    when_down: bool = False
    named: bool = False  # the player may call it something
    only_good: bool = False  # its target must be a good effect
    never_waits: bool = False
    # For an action on what a character is doing for another: who that character is, if anyone.
    doer: Callable[[PartyState, StepFields], str | None] | None = None

    @property
    def kinds(self) -> set[RequestKind]:
        """What it can count as: care between two players' characters is offered or asked for."""
        return {self.kind, *((RequestKind.ASK, RequestKind.OFFER) * ("healer" in self.fields))}


class Sample(NamedTuple):
    """What differs by ruleset in the sample campaign."""

    name: str
    scores: Mapping[str, Mapping[str, Any]]  # by the character's name
    # The figures of three wounds.
    cudgel: StepFields
    boathook: StepFields
    ribs: StepFields
    illness: tuple[str, StepFields]  # its name and step; a library entry of that name adds figures
    # The steps after the fight, given the keys of the healer, the wounded and the boathook's wound.
    aftercare: Callable[[str, str, str], list[StepFields]]


class Rest(NamedTuple):
    """A button beside the clock's: steps for the whole party, and then a skip to their end."""

    label: str
    plan: Callable[[PartyState], tuple[list[StepFields], int]]  # the steps, and the seconds


@dataclass(frozen=True, kw_only=True)
class Profile:
    sample: Sample
    askable: Mapping[str, Askable]  # beside resting and drinking
    one_click: frozenset[str]  # the steps that a GM's buttons may post, beside the common ones
    exposures: Mapping[str, str]  # the name of each type of weather
    cold: str  # the type that a winter night brings
    weather: Mapping[str, tuple[StepFields, ...]]  # the steps of a "blizzard" and of a "desert"
    # Bodies to begin a character from, each with its title and scores.
    bodies: Mapping[str, tuple[str, Mapping[str, Any]]]
    minor_scores: str  # what the character form's folded scores are called
    # The rules page's section that explains an event's working, given the action behind it.
    section_of: Callable[[Event, str], str]
    # For a house rule that is a list: the name of each place in it.
    rule_places: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Scores that other rulesets have too, on another scale.
    unshared_scores: frozenset[str] = frozenset()
    # Sets of house rules, each with its title.
    rule_presets: Mapping[str, tuple[str, Mapping[str, Any]]] = field(default_factory=dict)
    rests: Mapping[str, Rest] = field(default_factory=dict)
    # The columns of a new campaign that differ from the model's defaults.
    defaults: Mapping[str, Any] = field(default_factory=dict)


def site_module(ruleset: str, name: str) -> ModuleType:
    """One module of a ruleset's package on the site's side."""
    return import_module(f"campaigns.rulesets.{ruleset.replace('-', '_')}.{name}")


@cache
def profile_of(ruleset: str) -> Profile:
    profile: Profile = site_module(ruleset, "profile").PROFILE
    return profile


def _check_rest(fields: StepFields) -> None:
    if fields.get("exertion") not in RESTFUL:
        raise Refusal("Choose rest or sleep.", "exertion")


# Any step that names its attacker. It has no fields to fill in, since it must be a saved attack.
BLOW = Askable(RequestKind.BLOW, (), lambda asked: f"hits {asked.target} with {asked.name}")

_ASKABLE_IN_EVERY_RULESET = {
    "set": Askable(
        RequestKind.REST, ("exertion",), lambda asked: f"{asked.step['exertion']}s", _check_rest
    ),
    "drink": Askable(RequestKind.DRINK, ("from_stock",), lambda asked: "drinks"),
}


@cache
def askable_in(ruleset: str) -> Mapping[str, Askable]:
    """Give every action that a player may ask for."""
    every = {**_ASKABLE_IN_EVERY_RULESET, **profile_of(ruleset).askable}
    return {do: askable for do, askable in every.items() if do in RULESETS[ruleset].steps}
