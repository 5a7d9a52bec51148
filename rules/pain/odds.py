"""The exact odds of the steps on the pain scale."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.body import Body
from rules.facts import Fact, fact
from rules.odds import Outcome, StepOdds, Trial, damage_odds, gathered, success_odds
from rules.pain.afflictions import GiveDisease
from rules.pain.attack import UNHARMED, Harm
from rules.pain.condition import Phase
from rules.pain.conditions import Conditions
from rules.pain.describing import level
from rules.pain.falls import Fall
from rules.pain.infection_check import wounds_needing_care
from rules.pain.injuries import fall_points
from rules.pain.rulings import SetPain
from rules.pain.scale import CRITICAL, DEADLY
from rules.pain.settings import PainRules
from rules.pain.survival.exposure import ExposeAtStrength, weather_attack
from rules.pain.survival.starvation import Starvation
from rules.pain.survival.suffocation import Suffocation
from rules.pain.survival.track import track_of
from rules.pain.treatment import Treat
from rules.party import PartyState
from rules.quantities.dice import Dice
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import Step


def pain_odds(party: PartyState, body: Body, step: Step, trial: Trial) -> StepOdds | None:
    match step:
        case GiveDisease() if step.is_resisted_by(body, step.id):
            return StepOdds(
                fact("odds.of", terms=fact("immune")), _in_pain({UNHARMED: Fraction(1)})
            )
        case Harm():
            return _attack_odds(party, body, step, trial)
        case ExposeAtStrength():
            title = fact(
                "odds.weather", type=step.type, seconds=PainRules.of(party).exposure_interval
            )
            return StepOdds(title, _in_pain(weather_attack(step.strength, body).odds()))
        case Treat():
            return _treatment_odds(party, body, step)
        case SetPain() if sequel := _sequel(party, trial(step), step.target):
            return StepOdds(
                fact("odds.of", terms=level(step.pain)), [], (fact(f"sequel.{sequel}"),)
            )
        case Step(do="wound"):
            return damage_odds(body, step, trial)._replace(
                remarks=tuple(_aftermath(party, [step], trial))
            )
    return None


def _attack_odds(party: PartyState, body: Body, harm: Harm, trial: Trial) -> StepOdds:
    attack = harm.attack(body, party)
    title = fact("odds.of", terms=attack.terms)
    if isinstance(harm, Fall) and (pool := body.pool):
        results = attack.results()
        outcomes = (
            Outcome(
                fact("points", points=fall_points(r, pool[1])),
                max(UNHARMED, min(r, DEADLY)),
                Fraction(1, len(results)),
            )
            for r in results
        )
        return StepOdds(title, gathered(outcomes))
    odds = attack.odds()
    cases = [harm.model_copy(update={"pain": pain}) for pain in odds if UNHARMED < pain < DEADLY]
    return StepOdds(title, _in_pain(odds), tuple(_aftermath(party, cases, trial)))


def _treatment_odds(party: PartyState, body: Body, treat: Treat) -> StepOdds | None:
    try:
        condition, healer = treat.checked(Simulation(party, Dice("")), body)
    except Impossible:
        return None
    title = fact("odds.feat", terms=[treat.feat(condition, healer).terms])
    takes = fact("odds.takes", seconds=PainRules.of(party).treatment_times[condition.pain])
    return StepOdds(title, success_odds(treat.chance(condition, healer)), (takes,))


def _sequel(party: PartyState, after: Body, target: str) -> str:
    """The code of what follows from a pain that the GM has set, where that may surprise them."""
    condition, track = Conditions.of(after).get(target), track_of(after, target)
    if not after.alive:
        return "kills"
    if condition and condition.will_cripple(party):
        return "cripples" if condition.mended else "may_cripple"
    if condition and not condition.begun and condition.peak >= CRITICAL:
        return "will_be_critical" if PainRules.of(party).crippling else ""
    if isinstance(track, Suffocation) and track.lasting_penalty(party):
        return "choked"
    return "well_fed" if isinstance(track, Starvation) and track.pain and track.rate < 0 else ""


def _aftermath(party: PartyState, cases: Sequence[Step], trial: Trial) -> Iterator[Fact]:
    """Say how soon it kills if it bleeds, and how likely it is to fester. Mildest `cases` first."""
    bodies = [trial(case) for case in cases]
    made = [Conditions.of(body).get(case.id) for body, case in zip(bodies, cases, strict=True)]
    worsening = [each for each in made if each and each.phase is Phase.WORSENING]
    if waits := [each.timer.firing(DEADLY - each.pain) - party.now for each in worsening]:
        yield fact("odds.kills", soonest=waits[-1], latest=waits[0], varies=waits[0] != waits[-1])
    for wound in wounds_needing_care(bodies[0]) if bodies else ():
        if wound.id == cases[0].id and wound.unchecked:
            yield fact("odds.risk", chance=wound.chance(party))


def _in_pain(odds: dict[int, Fraction]) -> list[Outcome]:
    unharmed = fact("odds.no_harm")
    return [Outcome(level(pain) if pain >= 0 else unharmed, pain, n) for pain, n in odds.items()]
