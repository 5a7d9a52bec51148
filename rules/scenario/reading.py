"""From YAML to checked stories."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, BeforeValidator, Field, StrictInt, ValidationError, create_model

from rules.common.plans import EVERYONE, WHOLE_PARTY, Plan
from rules.common.roster import MOST_CHARACTERS, Arrive
from rules.quantities.durations import Duration
from rules.quantities.fields import IN_A_STORY, Id, Input
from rules.rulesets import RULESETS
from rules.scenario.expectations import faults_in
from rules.scenario.loader import Loader
from rules.settings import HouseRules, Scores
from rules.step import Step
from rules.steps import InvalidStep, explain, read_step

Problems = list[tuple[str | None, str]]


class InvalidScenarioError(Exception):
    """The message names the place."""


def _known_ruleset(name: object) -> object:
    if name not in list(RULESETS):
        *others, last = map(repr, RULESETS)
        raise ValueError(f"Choose {', '.join(others)} or {last}.")
    return name


class Setting(Input):
    title: Annotated[str, Field(coerce_numbers_to_str=True)] = "Untitled"
    ruleset: Annotated[str, BeforeValidator(_known_ruleset)]
    house_rules: HouseRules | None = None
    seed: StrictInt = 0
    characters: dict[Id, Scores | None]
    # By character and purpose, the results of the clock's own rolls, in order.
    dice: dict[Id, dict[str, list[StrictInt]]] = {}
    steps: list[Any]


class _NamedRuleset(BaseModel):
    ruleset: Annotated[str, BeforeValidator(_known_ruleset)]


@cache
def _setting_of(name: str) -> type[Setting]:
    ruleset: Any = RULESETS[name]
    characters = dict[Id, ruleset.scores | None]
    return create_model(
        "Setting",
        __base__=Setting,
        house_rules=(ruleset.house_rules | None, None),
        characters=(characters, Field(max_length=MOST_CHARACTERS)),
    )


class Timing(Input):
    at: Duration
    refused: bool = False


class Check(Input):
    at: Duration
    who: Id
    expect: dict[str, Any]


@dataclass(frozen=True)
class Moment:
    """One line of a story: a step to take, or something to check."""

    place: str
    at: int
    step: Step | None = None
    refused: bool = False
    check: Check | None = None

    @property
    def steps(self) -> list[Step]:
        """Its step and, for a plan, those that it holds."""
        if isinstance(self.step, Plan):
            return [self.step, *self.step.steps]
        return [self.step] if self.step else []


@dataclass(frozen=True)
class Story:
    setting: Setting
    moments: list[Moment]

    @cached_property
    def ids(self) -> set[str]:
        return {step.id for moment in self.moments for step in moment.steps}


def read_stories(path: Path) -> list[Story]:
    try:
        with path.open("rb") as file:
            documents = list(yaml.load_all(file, Loader))
    except RecursionError:
        raise InvalidScenarioError(f"{path}: it is nested too deeply to be a story.") from None
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise InvalidScenarioError(f"{path}: {error}") from None
    stories = [
        _read_story(document, f"{path}, story {number}")
        for number, document in enumerate(documents, 1)
        if document is not None
    ]
    if not stories:
        raise InvalidScenarioError(f"{path}: there is no story in it.")
    return stories


def _read_story(document: object, place: str) -> Story:
    try:
        setting = _setting_of(_NamedRuleset.model_validate(document).ruleset).model_validate(
            document
        )
    except ValidationError as error:
        raise _invalid(place, explain(error)) from None
    place = f"{place} ({setting.title})"
    moments = [
        _read_moment(setting.ruleset, fields, number, f"{place}, step {number}")
        for number, fields in enumerate(setting.steps, 1)
    ]
    arrivals = (step.who for each in moments for step in each.steps if isinstance(step, Arrive))
    story, cast = Story(setting, moments), {*setting.characters, *arrivals}
    if problems := list(_faults_in_dice(setting, cast)):
        raise _invalid(place, problems)
    _check_names(story, cast)
    return story


def _read_moment(ruleset: str, fields: object, number: int, place: str) -> Moment:
    if not isinstance(fields, dict):
        raise _invalid(place, [(None, "Write a step as {at: 1h, do: drink, who: ada}.")])
    try:
        if "expect" in fields:
            check = Check.model_validate(fields)
            return Moment(place, check.at, check=check)
        timing = Timing.model_validate(
            {k: v for k, v in fields.items() if k in Timing.model_fields}
        )
        own = {name: value for name, value in fields.items() if name not in Timing.model_fields}
        step = read_step(ruleset, {"id": f"step {number}", **own}, IN_A_STORY)
    except ValidationError as error:
        raise _invalid(place, explain(error)) from None
    except InvalidStep as error:
        raise _invalid(place, error.problems) from None
    return Moment(place, timing.at, step, timing.refused)


def _faults_in_dice(setting: Setting, cast: set[str]) -> Iterator[tuple[str | None, str]]:
    sides = {die.purpose: die.sides for each in RULESETS.values() for die in each.clock_dice}
    for who, script in setting.dice.items():
        if who not in cast | {WHOLE_PARTY}:
            yield "dice", f"There is no character “{who}”."
        for purpose, faces in script.items():
            if purpose not in sides:
                yield f"dice.{who}.{purpose}", "There is no such roll."
            elif not all(1 <= face <= sides[purpose] for face in faces):
                yield f"dice.{who}.{purpose}", f"Enter faces from 1 to {sides[purpose]}."


def _check_names(story: Story, cast: set[str]) -> None:
    ruleset = RULESETS[story.setting.ruleset]
    harms = story.ids | ruleset.targets
    known = {"who": cast, "healer": cast, "target": harms | {f"{name}!" for name in harms}}
    seen: set[str] = set()
    latest = 0
    for moment in story.moments:
        problems: Problems = [("at", "Steps must be in time order.")] if moment.at < latest else []
        latest = moment.at
        for step in moment.steps:
            planned = {"who": cast | {EVERYONE}} if step is not moment.step else {}
            problems += _unknown_names(step, known | planned)
            if "id" in step.model_fields_set:
                problems += [("id", f"“{step.id}” is used twice.")] if step.id in seen else []
                seen.add(step.id)
        if moment.check:
            problems += _unknown_names(moment.check, known)
            problems += [
                ("expect", each) for each in faults_in(moment.check.expect, ruleset, harms)
            ]
        if problems:
            raise _invalid(moment.place, problems)


def _unknown_names(line: Step | Check, known: dict[str, set[str]]) -> Problems:
    named = [(field, getattr(line, field, None)) for field in known]
    unknown = [(field, name) for field, name in named if name not in {None, *known[field]}]
    unknown += [("members", name) for name in set(getattr(line, "members", ())) - known["who"]]
    return [(field, f"Nothing is called “{name}”.") for field, name in unknown]


def _invalid(place: str, problems: Problems) -> InvalidScenarioError:
    told = " ".join(f"{field}: {message}" if field else message for field, message in problems)
    return InvalidScenarioError(f"{place}: {told}")
