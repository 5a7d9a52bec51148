"""What a card or a form says will happen is what the engine then does."""

from collections import Counter
from copy import deepcopy
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.services.actions.guards import may_kill
from campaigns.sheets.actions.odds import odds_of
from rules.events import Audience
from rules.pain.attack import Harm
from rules.pain.condition import Condition
from rules.pain.conditions import Conditions
from rules.pain.scale import DEADLY, NAMES
from rules.pain.survival.suffocation import Air
from rules.pain.survival.track import track_of
from rules.quantities.dice import Dice
from rules.quantities.durations import DAY
from rules.refusal import Refusal
from rules.rulesets import RULESETS
from rules.simulation import Simulation
from rules.steps import read_step
from rules.storage import copy_of
from rules.timers import NEVER
from rules.wording import Vocabulary, say
from tests.engine.playing import Game
from tests.support.steps import PAIN_RULESETS, plays, quick

NOBODY_STEPS_IN = frozenset({"order", "split", "merge", "plan"})
HORIZON = 10 * DAY
NAMELESS = SimpleNamespace(name=str, say=say, words=Vocabulary())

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


def is_promised(upcoming):
    return upcoming.at and not upcoming.proviso and not upcoming.fact.figures.get("exposed")


def promises(party_state):
    """Those without a proviso, as (second, text, who, what)."""
    for body in party_state.living:
        for ailment in party_state.describe(body, Audience.GM).ailments:
            condition = Conditions.of(body).get(ailment.id)
            if (condition and not condition.healer) or track_of(body, ailment.id):
                for each in filter(is_promised, ailment.course):
                    if each.at < party_state.now + HORIZON:
                        yield each.at, say(each.fact).removeprefix("peaks at "), body.id, ailment.id


def broken_promises(game):
    sim = deepcopy(game).sim()
    checks = [(at - lag, lag, *rest) for at, *rest in promises(sim.party) for lag in (0, 1)]
    for second, early, text, who, what in sorted(checks):
        sim.advance(second - 1)
        if (body := sim.member(who)).alive:
            sim.advance(second)
            has_come = HAS_COME[text.rpartition(", so ")[2]]  # a reason may lead the words
            if has_come(track_of(body, what) or Conditions.of(body).get(what)) == bool(early):
                yield second, text, who, what


@pytest.mark.parametrize("ruleset", PAIN_RULESETS)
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
        (
            [{"do": "set", "who": "ada", "food": "0", "lasts": "1h"}],
            "starvation",
            ["light as things stand"],
        ),
    ],
)
def test_a_card_says_what_its_times_rest_on(steps, track, texts):
    party_state = Game().play((0, step) for step in steps).sim().party
    ailments = party_state.describe(party_state.bodies["ada"], Audience.OWNER).ailments
    [course] = [each.course for each in ailments if each.id == track]
    assert [" ".join(map(say, filter(None, [each.fact, each.proviso]))) for each in course] == texts


class FixedDice(Dice):
    """Every die of a delay shows its lowest or its highest face, and every other `face`."""

    def __init__(self, face, soonest):
        super().__init__("")
        self.face, self.soonest = face, soonest

    def roll(self, die, who, cause):
        sides = die.sides
        if die.purpose.startswith("delay"):
            return 1 if self.soonest else sides
        return min(self.face, sides)


def outcomes(party_state, step, soonest=True):
    for face in range(1, 21 if party_state.ruleset.name == "hit-points" else 9):
        sim = Simulation(copy_of(party_state), FixedDice(face, soonest))
        sim.perform(step)
        yield sim.party


def pain_label(party_state, step):
    condition = Conditions.of(party_state.bodies[step.who]).get(step.id)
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
        party_state, step = game.sim().party, read_step(ruleset, fields)
        try:
            ends = [*outcomes(party_state, step), *outcomes(party_state, step, soonest=False)]
        except Refusal:
            continue
        players = {body.id for body in party_state.living if not body.scores.npc}
        dead = {who for end in ends for who, body in end.bodies.items() if not body.alive}
        assert set(may_kill(party_state, [step])) == dead & players
        if isinstance(step, Harm) and (ruleset == "totte" or step.do != "fall"):
            [odds] = odds_of(NAMELESS, party_state, [step])
            counts = Counter(pain_label(end, step) for end in ends)
            real = {label: 100 * count / len(ends) for label, count in counts.items()}
            assert {band.label: band.percent for band in odds.bands} == real
        game.attempt(fields)
