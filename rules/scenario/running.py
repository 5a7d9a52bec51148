"""Playing a story, and telling it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.common.roster import Arrive
from rules.events import Event
from rules.party import PartyState
from rules.quantities.dice import Dice, Die
from rules.quantities.durations import spell_duration
from rules.refusal import Refusal
from rules.rulesets import RULESETS
from rules.scenario.expectations import compare
from rules.scenario.reading import Check, Moment, Setting, Story
from rules.simulation import Simulation
from rules.wording import Vocabulary, say_event, say_working


class ScriptedDice(Dice):
    """Uses up the results that a story gives for the clock's own rolls, then the seed's."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(str(setting.seed))
        self._scripts: dict[tuple[str, str], Iterator[int]] = {
            (who, purpose): iter(faces)
            for who, script in setting.dice.items()
            for purpose, faces in script.items()
        }

    def roll(self, die: Die, who: str, cause: str) -> int:
        scripted = next(self._scripts.get((who, die.purpose), iter(())), None)
        return scripted or super().roll(die, who, cause)


@dataclass
class Telling:
    lines: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def begin(setting: Setting) -> Simulation:
    ruleset = RULESETS[setting.ruleset]
    sim = Simulation(PartyState.begin("party", ruleset, setting.house_rules), ScriptedDice(setting))
    for who, scores in setting.characters.items():
        sim.perform(Arrive(who=who, scores=scores or ruleset.scores()))
    sim.events.clear()
    return sim


def run(story: Story) -> Telling:
    sim, telling = begin(story.setting), Telling()
    words = Vocabulary(phrases=sim.party.ruleset.phrases)
    for moment in story.moments:
        for party in sim.parties.values():
            sim.elsewhere(party).advance(moment.at)
        remark, faults = _check(sim, moment.check, story) if moment.check else _act(sim, moment)
        telling.lines += [_line(event.at, _sentence(event, words)) for event in sim.events]
        telling.lines += [_line(moment.at, text) for text in (faults or [remark]) if text]
        telling.failures += [f"{moment.place}: {fault}" for fault in faults]
        sim.events.clear()
    return telling


def _act(sim: Simulation, moment: Moment) -> tuple[str, list[str]]:
    step = moment.step
    assert step
    try:
        sim.elsewhere(_party_of(sim, getattr(step, "who", None))).perform(step)
    except Refusal as refusal:
        told = f"{step.do} is refused: {refusal}"
        return told, [] if moment.refused else [f"expected it to be accepted, but {told}"]
    return "", [f"expected a refusal, but {step.do} was accepted"] if moment.refused else []


def _check(sim: Simulation, check: Check, story: Story) -> tuple[str, list[str]]:
    party = _party_of(sim, check.who)
    body = (party.bodies | party.retired).get(check.who)
    if body is None:
        return "", [f"expected something of {check.who}, who has not arrived"]
    compared = list(compare(check.expect, body, story.ids))
    faults = [
        f"{check.who}'s {name}: expected {json.dumps(expected)}, found {json.dumps(found)}"
        for name, expected, found in compared
        if expected != found
    ]
    held = ", ".join(f"{name} {json.dumps(found)}" for name, _, found in compared)
    return f"{check.who}, as expected: {held}", faults


def _party_of(sim: Simulation, who: str | None) -> PartyState:
    """The party that a character is with. A step that names nobody is for the first."""
    homes = (each for each in sim.parties.values() if who in each.bodies | each.retired)
    return next(homes, sim.party)


def _sentence(event: Event, words: Vocabulary) -> str:
    told = f"{event.who or 'party'} - {say_event(event, event.cause or event.what, words)}"
    return f"{told}  [{say_working(event.working, words)}]" if event.working else told


def _line(at: int, text: str) -> str:
    return f"{spell_duration(at):>22}  {text}"
