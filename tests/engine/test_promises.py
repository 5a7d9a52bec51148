"""What a card or a form says will happen is what the engine then does."""

from collections import Counter
from copy import deepcopy
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.services.guards import may_kill
from campaigns.sheets.course import course_in
from campaigns.sheets.odds import odds_of
from rules.actions import read_action
from rules.dice import Dice
from rules.durations import DAY
from rules.pain.attack import Harm
from rules.pain.condition import Condition
from rules.pain.scale import DEADLY, NAMES
from rules.refusal import Refusal
from rules.rulesets import RULESETS
from rules.scene import Scene
from rules.storage import copy_of
from rules.survival.suffocation import Air
from rules.timers import NEVER
from tests.engine.playing import Game
from tests.support.steps import plays, quick

NOBODY_STEPS_IN = frozenset({"order", "split", "merge"})
HORIZON = 10 * DAY
NAMELESS = SimpleNamespace(name=str)

HAS_COME = {
    "begins": lambda each: each.begun,
    "gone": lambda each: each is None or (not isinstance(each, Condition) and not each.pain),
    "fatal": lambda each: each.pain >= DEADLY,
    "quenched": lambda each: each.quenched_at == NEVER,
    "breath runs out": lambda each: each.air is Air.CHOKING,
    "wakes": lambda each: not each.unconscious,
    "fully rested": lambda each: not (each.pain or each.unfinished),
    **{name: lambda each, pain=pain: each.pain == pain for pain, name in enumerate(NAMES)},
}


def promises(world):
    """Those without a proviso, as (second, text, who, what)."""
    for body in world.living:
        unattended = [(each.id, each) for each in body.conditions if not each.healer]
        astir = [(each.name, each) for each in body.tracks if each.pain or each.due < NEVER]
        for what, ailing in unattended + astir:
            for step in course_in(world, body, ailing)[1]:
                hedged = step.text.endswith(("at this pace", "on this ration"))
                if step.at and world.now < step.at < world.now + HORIZON and not hedged:
                    yield step.at, step.text.removeprefix("peaks at "), body.id, what


def broken_promises(game):
    scene = deepcopy(game).scene()
    checks = [(at - lag, lag, *rest) for at, *rest in promises(scene.world) for lag in (0, 1)]
    for second, early, text, who, what in sorted(checks):
        scene.advance(second - 1)
        if (body := scene.member(who)).alive:
            scene.advance(second)
            has_come = HAS_COME[text.rpartition(", so ")[2]]  # a reason may lead the words
            if has_come(body.track(what) or body.condition(what)) == bool(early):
                yield second, text, who, what


@pytest.mark.parametrize("ruleset", RULESETS)
@quick
@given(st.data())
def test_each_time_on_a_card_is_the_second_at_which_it_happens(ruleset, data):
    game = Game(ruleset)
    for wait, step in data.draw(plays(ruleset, without=NOBODY_STEPS_IN)):
        game.wait(wait)
        game.attempt(step)
        assert list(broken_promises(game)) == []


@pytest.mark.parametrize(
    ("steps", "track", "texts"),
    [
        (
            [{"do": "supply", "water": 3}, {"do": "set", "who": "ada", "water": "0.5"}],
            "thirst",
            ["light on this ration", "fatal on this ration"],
        ),
        (
            [
                {"do": "set_pain", "who": "ada", "target": "fatigue", "pain": 4},
                {
                    "do": "routine",
                    "blocks": [
                        {"length": "4h", "exertion": "rest"},
                        {"length": "20h", "exertion": "light"},
                    ],
                },
            ],
            "fatigue",
            ["fully rested at this pace"],
        ),
        (
            [{"do": "set_pain", "who": "ada", "target": "thirst", "pain": 2}],
            "thirst",
            ["lasts until they drink deeply"],
        ),
    ],
)
def test_a_card_says_what_its_times_rest_on(steps, track, texts):
    world = Game().play((0, step) for step in steps).scene().world
    ada = world.bodies["ada"]
    assert [step.text for step in course_in(world, ada, ada.track(track))[1]] == texts


class FixedDice(Dice):
    """Every die of a delay shows its lowest or its highest face, and every other `face`."""

    def __init__(self, face, soonest):
        super().__init__("")
        self.face, self.soonest = face, soonest

    def roll(self, sides, who, purpose, cause):
        if purpose.startswith("delay"):
            return 1 if self.soonest else sides
        return min(self.face, sides)


def outcomes(world, step, soonest=True):
    for face in range(1, 9):
        scene = Scene(copy_of(world), FixedDice(face, soonest))
        scene.perform(step)
        yield scene.world


def pain_label(world, step):
    condition = world.bodies[step.who].condition(step.id)
    if condition is None:
        return "no harm"
    return "fatal" if condition.peak >= DEADLY else NAMES[condition.peak]


@pytest.mark.parametrize("ruleset", RULESETS)
@quick
@given(st.data())
def test_a_form_states_the_real_odds_and_warns_of_every_death(ruleset, data):
    game = Game(ruleset)
    for wait, fields in data.draw(plays(ruleset, without={"split", "merge"})):
        game.wait(wait)
        world, step = game.scene().world, read_action(ruleset, fields)
        try:
            ends = [*outcomes(world, step), *outcomes(world, step, soonest=False)]
        except Refusal:
            continue
        players = {body.id for body in world.living if not body.scores.npc}
        dead = {who for end in ends for who, body in end.bodies.items() if not body.alive}
        assert set(may_kill(world, [step])) == dead & players
        if isinstance(step, Harm) and (ruleset == "totte" or step.do != "fall"):
            [odds] = odds_of(NAMELESS, world, [step])
            counts = Counter(pain_label(end, step) for end in ends)
            real = {label: 100 * count / len(ends) for label, count in counts.items()}
            assert {band.label: band.percent for band in odds.bands} == real
        game.attempt(fields)
