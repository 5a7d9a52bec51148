"""What a form's action is likely to do, exactly, and without touching the real dice."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice, product

from msgspec import Struct
from msgspec.structs import replace

from campaigns.sheets.visibility import Visibility
from rules.body import Body
from rules.common.attacks import AttackStep
from rules.common.effects.advice import effect_odds
from rules.common.effects.terms import EffectTerms
from rules.common.roster import Set
from rules.common.routine import SetRoutine
from rules.common.situations import BeginSituation
from rules.forecast.dice import worst_case
from rules.odds import StepOdds, Trial
from rules.party import PartyState
from rules.step import Step
from rules.wording import say

MOST_SHOWN = 6
_MORE = "There are more. Tick fewer characters to see theirs."


class OutcomeBand(Struct):
    label: str
    percent: float
    level: int  # how grave it is, from -1 to 6, for its colour


class OddsSheet(Struct):
    title: str
    bands: list[OutcomeBand]
    remark: str = ""


def odds_of(
    visibility: Visibility, party_state: PartyState, steps: Iterable[Step]
) -> list[OddsSheet]:
    steps = list(steps)
    if steps and all(map(_is_only_a_name, steps)):
        advice = "To make it bite, add cold or heat, a change of circumstances or a hazard."
        return [OddsSheet("As it stands, this is only a name, and harms nobody.", [], advice)]
    odds = _each_odds(visibility, party_state, steps)
    shown = list(islice(odds, MOST_SHOWN))
    return [*shown, OddsSheet(_MORE, [])] if next(odds, None) else shown


def _is_only_a_name(step: Step) -> bool:
    return isinstance(step, BeginSituation) and not (step.hazard or any(step.as_plain_steps()))


def _each_odds(
    visibility: Visibility, party_state: PartyState, steps: Iterable[Step]
) -> Iterator[OddsSheet]:
    for step in _plain(party_state, steps):
        body = party_state.bodies.get(getattr(step, "who", ""))
        if body is None or not body.alive:
            continue
        trial = partial(_tried_alone, party_state, body)
        if isinstance(step, Set):  # furs put on in the same action count against its weather
            party_state = replace(party_state, bodies=party_state.bodies | {body.id: trial(step)})
        elif odds := _odds(party_state, body, step, trial):
            yield _sheet(visibility, body, odds)


def _odds(party_state: PartyState, body: Body, step: Step, trial: Trial) -> StepOdds | None:
    if isinstance(step, EffectTerms):
        return effect_odds(body, step)
    return party_state.ruleset.advisor.odds(party_state, body, step, trial)


def _plain(party_state: PartyState, steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        if isinstance(step, BeginSituation):
            yield from step.as_plain_steps()
        elif isinstance(step, SetRoutine):
            yield from _exposures(party_state, step)
        else:
            yield step


def _exposures(party_state: PartyState, routine: SetRoutine) -> Iterator[Step]:
    """Give a routine's heat and cold as steps on each member of the party."""
    expose = party_state.ruleset.steps["expose"]
    members = [body.id for body in party_state.living if body.scores.of_the_party]
    weather = dict.fromkeys((b.exposure, b.strength) for b in routine.blocks if b.exposure)
    for who, (sort, strength) in product(members, weather):
        force = {"strength": strength} if "strength" in expose.model_fields else {}
        yield expose.model_validate({"who": who, "type": sort, **force})


def _tried_alone(party_state: PartyState, body: Body, step: Step) -> Body:
    """Try a step on a party of one, which is cheap to copy however large the real one is."""
    alone = PartyState.begin(
        party_state.id, party_state.ruleset, party_state.rules, party_state.now
    )
    alone.bodies[body.id] = body
    if isinstance(step, AttackStep):  # its attacker is not there, and the odds are the blow's own
        step = step.model_copy(update={"by": None, "carries": None})
    return worst_case(alone, [step]).bodies[body.id]


def _sheet(visibility: Visibility, body: Body, odds: StepOdds) -> OddsSheet:
    return OddsSheet(
        title=say(odds.title, visibility.words, name=visibility.name(body.id)),
        bands=[
            OutcomeBand(visibility.say(o.fact), float(100 * o.chance), o.gravity)
            for o in odds.outcomes
        ],
        remark=" ".join(map(visibility.say, odds.remarks)),
    )
