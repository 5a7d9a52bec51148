"""What a GM could do for a character on the pain scale."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from rules.advice import Advisor, BestCare, Harmful, Remedy
from rules.body import Body
from rules.common import remedies
from rules.common.weather import Weather
from rules.facts import Fact, fact
from rules.odds import StepOdds, Trial
from rules.pain.afflictions import ANTIDOTE_FACTOR
from rules.pain.condition import INFECTION, Condition, Phase
from rules.pain.conditions import Conditions
from rules.pain.healers import Healers
from rules.pain.infection_check import care_needed
from rules.pain.injuries import PainInjuries
from rules.pain.odds import pain_odds
from rules.pain.orders import Orders
from rules.pain.settings import PainRules, PainScores
from rules.pain.survival.fatigue import Fatigue
from rules.pain.survival.suffocation import Suffocation
from rules.pain.survival.thirst import Thirst
from rules.pain.survival.track import track_of
from rules.pain.treatment import Treat
from rules.parts import State
from rules.party import PartyState
from rules.quantities.arithmetic import as_percent
from rules.step import Step, StepFields
from rules.timers import NEVER


class PainAdvisor(Advisor):
    def odds(self, party: PartyState, body: Body, step: Step, trial: Trial) -> StepOdds | None:
        return pain_odds(party, body, step, trial)

    def healers(self, party: PartyState, body: Body) -> list[tuple[str, Fraction]]:
        condition = _most_urgent(body)
        return _healers_for(party, body, condition) if condition else []

    def care(self, party: PartyState, body: Body, healer: str | None) -> BestCare:
        """Wash the wounds, and have the healer treat what can be treated, from now on."""
        steps = [step.stored() for step in care_needed(body)]
        told = [fact("care.washed")] if steps else []
        if PainInjuries.of(body).infected:
            steps.append({"do": "cure", "who": body.id})
            told.append(fact("care.cured"))
        if healer and (condition := _most_urgent(body)):
            steps.append({"do": "treat", "who": body.id, "target": condition.id, "healer": healer})
            steps.append({"do": "order", "who": healer, "tends": "anything"})
            told.insert(0, fact("care.healer", healer=healer))
        return BestCare(steps, told)

    def bed_rest(self, party: PartyState, body: Body) -> Iterator[StepFields]:
        if Thirst.of(body).short and body.scores.workload != "resting":
            yield {"do": "set", "who": body.id, "workload": "resting"}

    def attendance(self, party: PartyState, body: Body) -> Fact:
        if any(each.healer for each in Conditions.of(body).conditions):
            return fact("attendance.treatment")
        if any(each.id in Orders.of(party).orders for each in party.living):
            return fact("attendance.orders")
        return super().attendance(party, body)

    def minders(self, party: PartyState, body: Body) -> list[str]:
        return [who for who in Orders.of(party).covering(party, body) if who != body.id]

    def doubtful_care(self, party: PartyState) -> Fact | None:
        """Find the treatments under way that may well fail.

        It goes by a treatment's chance, and never by the die that has been rolled for it.
        """
        treatments = [
            each for each in Healers.of(party).treatments if each.patient in party.players
        ]
        worst = min(treatments, key=lambda each: each.chance, default=None)
        if worst is None or worst.chance == 1:
            return None
        code = "care.doubtful" if worst.chance else "care.hopeless"
        return fact(code, patient=worst.patient, chance=as_percent(worst.chance))

    def remedies(
        self, party: PartyState, body: Body, harm: Harmful, lore: Mapping[str, Any]
    ) -> Iterator[Remedy]:
        yield from _relief(party, body, harm.what)
        alike = [each for each in Conditions.of(body).conditions if (each.what, each.cause) == harm]
        worst = max(alike, key=lambda each: each.pain, default=None)
        if condition := worst if harm.what else _most_urgent(body):
            yield from _medicine(party, body, condition, lore)
        if harm.what in (INFECTION, ""):
            for care in islice(care_needed(body), 1):
                yield remedies.one_click(care.do, body, target=care.target)
            if PainInjuries.of(body).infected:
                yield remedies.one_click("cure", body)

    def last_chances(self, party: PartyState, body: Body) -> Iterator[tuple[Harmful, int]]:
        """What is critical already can be treated only until it begins to mend."""
        for each in Conditions.of(body).conditions:
            if (
                each.phase is Phase.HEALING
                and not each.why_untreatable
                and each.will_cripple(party)
            ):
                yield Harmful(each.what, each.cause), each.timer.due

    def lasting_harm(self, party: PartyState, harm: Harmful) -> Fact | None:
        if not PainRules.of(party).crippling:
            return None
        return fact("lasting.air" if harm.what == Suffocation.name else "lasting.untreated")

    def what_spares(self, body: Body) -> Fact:
        return fact("spared_by.air") if Suffocation.of(body).airless else super().what_spares(body)


def _most_urgent(body: Body) -> Condition | None:
    treatable = [each for each in Conditions.of(body).conditions if not each.why_untreatable]
    return max(treatable, key=lambda c: (c.phase is Phase.WORSENING, c.pain), default=None)


def _healers_for(
    party: PartyState, patient: Body, condition: Condition
) -> list[tuple[str, Fraction]]:
    options = []
    for healer in sorted(party.living, key=lambda b: (b is patient, -PainScores.of(b).healing)):
        unseen = healer.scores.hidden and not patient.scores.hidden
        opposed = healer.scores.foe != patient.scores.foe
        free = healer.state is State.UP and not Healers.of(party).work_of(healer.id)
        if free and not (unseen or opposed):
            treat = Treat(who=patient.id, target=condition.id, healer=healer.id)
            options.append((healer.id, treat.chance(condition, healer)))
    return sorted(options, key=lambda option: -option[1])


def _relief(party: PartyState, body: Body, what: str) -> Iterator[Remedy]:
    thirst, track = Thirst.of(body), track_of(body, what)
    if Suffocation.of(body).airless:
        yield remedies.one_click("breathe", body)
    if track is thirst and thirst.short and thirst.quenched_at == NEVER:
        yield from remedies.a_drink(party, body)
    if any(what in (exposure.type, "") for exposure in Weather.of(body).exposures):
        yield remedies.one_click("shelter", body)
    if track and track.stock:
        yield remedies.full_ration(party, body, track.stock)
    elif isinstance(track, Fatigue):
        yield from remedies.rest(party, body)


def _medicine(
    party: PartyState, body: Body, condition: Condition, lore: Mapping[str, Any]
) -> Iterator[Remedy]:
    if lore.get("antidote") and not condition.antidote:
        factor = str(lore.get("antidote_factor", ANTIDOTE_FACTOR))
        yield remedies.one_click("antidote", body, target=condition.id, factor=factor)
    if condition.why_untreatable:
        return
    for healer, chance in _healers_for(party, body, condition)[:1]:
        if chance:
            takes = PainRules.of(party).treatment_times[condition.pain]
            label = fact("remedy.treat", healer=healer, chance=as_percent(chance), seconds=takes)
            yield Remedy(
                label, {"do": "treat", "who": body.id, "target": condition.id, "healer": healer}
            )
        else:
            target = {"target": f"{body.id}:{condition.id}"}
            yield Remedy(fact("remedy.treat_anyway"), target, "treat")
            yield Remedy(fact("remedy.heal"), target, "heal")
