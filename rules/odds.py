"""The exact odds of a step, as its form shows them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from rules.body import Body
from rules.events import FATAL
from rules.facts import Fact, fact
from rules.parts import State
from rules.quantities.dice_text import read_dice
from rules.step import Step

# How grave an outcome is, for its colour.
HARMLESS, SLIGHT, GRAVE = -1, 1, 4

# Gives the character as a step would leave them, with every die against them.
Trial = Callable[[Step], Body]

_FATES = {State.UP: SLIGHT, State.DOWN: GRAVE, State.DEAD: FATAL}


class Outcome(NamedTuple):
    fact: Fact
    gravity: int
    chance: Fraction


class StepOdds(NamedTuple):
    title: Fact  # worded with the character's `name`
    outcomes: list[Outcome]
    remarks: tuple[Fact, ...] = ()


def gathered(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Add up the outcomes that read alike, and leave out those that cannot happen."""
    alike = defaultdict(list)
    for outcome in outcomes:
        alike[repr(outcome.fact)].append(outcome)
    totals = (
        each[-1]._replace(chance=sum((o.chance for o in each), Fraction()))
        for each in alike.values()
    )
    return [each for each in totals if each.chance]


def damage_odds(body: Body, wound: Step, trial: Trial) -> StepOdds:
    """The odds that a blow of so many `points` leaves someone up, down or dead."""
    chances = read_dice(wound.stored()["points"]).odds()
    totals, fates = list(chances), list(_FATES)

    def fate(points: int) -> int:
        return fates.index(trial(wound.model_copy(update={"points": str(points)})).state)

    # More points never do less harm, so a few trials find where each worse fate begins.
    starts = [bisect_left(totals, worse, key=fate) for worse in range(1, len(fates))]
    states = (fates[bisect_right(starts, place)] for place in range(len(totals)))
    outcomes = (
        Outcome(fact(f"odds.{state}", already=state is body.state), _FATES[state], chance)
        for state, chance in zip(states, chances.values(), strict=True)
    )
    title = fact("odds.damage", least=totals[0], most=totals[-1], varies=len(totals) > 1)
    return StepOdds(title, gathered(outcomes))


def success_odds(chance: Fraction) -> list[Outcome]:
    succeeds, fails = fact("odds.succeeds"), fact("odds.fails")
    return gathered([Outcome(succeeds, HARMLESS, chance), Outcome(fails, GRAVE, 1 - chance)])
