"""A healer's work on one condition: beginning it, its outcome, and breaking it off."""

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from typing import Literal, Self

from msgspec.structs import replace

from rules.body import Body
from rules.common.injuries import WOUND
from rules.description import Description, Upcoming
from rules.events import Audience, Kind
from rules.facts import Fact, fact
from rules.pain.attack import Attack
from rules.pain.condition import BUILDING, Condition
from rules.pain.conditions import Conditions
from rules.pain.healers import Healers, Treatment
from rules.pain.scale import HEALING_DIFFICULTIES
from rules.pain.settings import PainRules, PainScores
from rules.pain.survival.track import track_of
from rules.parts import State
from rules.party import PartyState
from rules.quantities.dice import Dice, Die
from rules.quantities.fields import D8, Id, SignedStrength
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import CharacterStep
from rules.timers import NEVER

TREAT_DIE = Die("treat", 8, good_high=True)
_A_STRANGERS_CHANCE = Fraction(1, 2)
_OUTCOME_ENTERED = fact("outcome_entered")


class Treat(CharacterStep):
    do: Literal["treat"] = "treat"
    target: Id  # a condition, or infection or an exposure type for the oldest treatable one
    healer: Id
    ability: SignedStrength | None = None
    surgery: bool | None = None
    roll: D8 | None = None
    success: bool | None = None

    def affect(self, sim: Simulation, body: Body) -> None:
        condition, healer = self.checked(sim, body)
        begin_treatment(sim, body, condition, healer, self.feat(condition, healer), self.id)

    def checked(self, sim: Simulation, body: Body) -> tuple[Condition, Body]:
        """The condition and the healer, unless the treatment is refused."""
        condition = self._condition(body)
        if reason := condition.why_untreatable:
            raise Impossible(reason, "target")
        healer = sim.living(self.healer, "healer")
        if healer.state is not State.UP:
            raise Impossible("healer_down", "healer")
        if Healers.of(sim.party).work_of(healer.id):
            raise Impossible("healer_busy", "healer")
        return condition, healer

    def feat(self, condition: Condition, healer: Body) -> Attack:
        """The healer's roll, which succeeds at a result of 0 or more."""
        if self.success is not None:
            return Attack(0 if self.success else -1, _OUTCOME_ENTERED)
        return healing_feat(condition, healer, self.ability, self.surgery, self.roll)

    def chance(self, condition: Condition, healer: Body) -> Fraction:
        return self.feat(condition, healer).chance()

    def _condition(self, body: Body) -> Condition:
        if track_of(body, self.target):
            raise Impossible("a_track", "target")
        theirs = Conditions.of(body)
        alike = theirs.of_sort(self.target)
        if not alike or theirs.get(self.target):
            return theirs.present(self.target)
        return next((each for each in alike if not each.why_untreatable), alike[0])


def healing_feat(
    condition: Condition,
    healer: Body,
    ability: int | None = None,
    surgery: bool | None = None,
    roll: int | None = None,
) -> Attack:
    """A healer's roll, by the book except for what the GM has entered."""
    ability = PainScores.of(healer).healing if ability is None else ability
    surgery = condition.what == WOUND if surgery is None else surgery
    penalty = -healer.penalty() if surgery else 0
    return _healing_feat(ability, penalty, HEALING_DIFFICULTIES[condition.pain], roll)


@lru_cache(maxsize=1024)
def _healing_feat(ability: int, penalty: int, difficulty: int, roll: int | None) -> Attack:
    terms = fact("feat", ability=ability, penalty=penalty, difficulty=difficulty)
    return Attack(ability - penalty - difficulty, terms, "even", roll)


def begin_treatment(
    sim: Simulation, patient: Body, condition: Condition, healer: Body, feat: Attack, cause: str
) -> None:
    """Set a free healer to work on a treatable condition. `cause` names the die."""
    margin, working = feat.resolve(sim, TREAT_DIE, patient.id, cause)
    lasts = PainRules.of(sim.party).treatment_times[condition.pain]
    treatment = Treatment(
        healer=healer.id,
        patient=patient.id,
        target=condition.id,
        ends=sim.now + lasts,
        success=margin >= 0,
        working=[feat.terms] if feat.terms is _OUTCOME_ENTERED else working,
        chance=feat.chance(),
    )
    Healers.of(sim.party).treatments.append(treatment)
    condition.healer = healer.id
    _report(sim, Kind.TREATMENT_BEGUN, patient, condition, fact("treatment", seconds=lasts))


class BreakOff(CharacterStep):
    """Call off the treatment of a condition. It counts as a failure."""

    do: Literal["break_off"] = "break_off"
    target: Id

    button_label = "Break off treatment"

    def affect(self, sim: Simulation, body: Body) -> None:
        healer = Conditions.of(body).present(self.target).healer
        if not (treatment := Healers.of(sim.party).work_of(healer)):
            raise Impossible("not_being_treated", "target")
        _break_off(sim, treatment)


class Treatments(Healers, tag="treatments"):
    def due(self, party: PartyState) -> int:
        return min([each.ends for each in self.treatments]) if self.treatments else NEVER

    def pass_second(self, sim: Simulation) -> None:
        for treatment in self.treatments:
            if treatment.ends <= sim.now:
                _finish(sim, treatment)

    def note_state(self, sim: Simulation) -> None:
        bodies = sim.party.bodies
        for each in self.treatments:
            if bodies[each.healer].state is not State.UP or not bodies[each.patient].alive:
                _break_off(sim, each)

    def release(self, sim: Simulation, who: str) -> None:
        for treatment in self.treatments:
            if who in (treatment.healer, treatment.patient):
                _break_off(sim, treatment)

    def split(self, sim: Simulation, leaving: Collection[str]) -> Self:
        for treatment in self.treatments:
            if (treatment.healer in leaving) != (treatment.patient in leaving):
                _break_off(sim, treatment)
        theirs = [each for each in self.treatments if each.patient in leaving]
        self.treatments = [each for each in self.treatments if each.patient not in leaving]
        return type(self)(theirs)

    def absorb(self, sim: Simulation, other: Simulation) -> None:
        self.treatments += self.of(other.party).treatments

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        for each in self.treatments if description.in_full else ():
            if each.patient == body.id:
                ailment = next(line for line in description.ailments if line.id == each.target)
                ailment.course.insert(
                    0, Upcoming(fact("course.treated", by=each.healer), each.ends)
                )
            elif each.healer == body.id:
                done = fact("course.done_treating", patient=each.patient)
                description.outlook.append(Upcoming(done, each.ends))
            if each.healer == body.id:
                description.treating = each.patient, each.target

    def involved(self, party: PartyState) -> set[str]:
        return {who for each in self.treatments for who in (each.healer, each.patient)}

    def as_known(self, whole: PartyState, known: PartyState, own: Collection[str]) -> Self:
        """Keep the treatments of their own characters, at the odds that they seem to have."""
        theirs = [each for each in self.treatments if each.patient in own]
        return type(self)([_as_watched(each, whole, known) for each in theirs])

    def reroll(self, dice: Dice) -> None:
        for each in self.treatments:
            chance, each.working = each.chance, []
            each.success = bool(chance)
            if 0 < chance < 1:
                die = TREAT_DIE._replace(sides=chance.denominator)
                each.success = (
                    dice.roll(die, each.patient, each.target) > die.sides - chance.numerator
                )


def _as_watched(treatment: Treatment, whole: PartyState, known: PartyState) -> Treatment:
    """Give a treatment as it seems to an onlooker.

    The GM may have entered the die or the outcome, and the healer may be hidden.
    """
    condition = Conditions.of(known.bodies[treatment.patient]).present(treatment.target)
    real = whole.bodies[treatment.healer]
    if real.scores.hidden:
        healer = known.ruleset.stand_in(f"stranger {len(known.bodies)}")
        chance = _A_STRANGERS_CHANCE
    else:
        healer = known.bodies.get(real.id) or known.ruleset.stand_in(real.id, real)
        chance = healing_feat(condition, healer).chance()
    known.bodies[healer.id], condition.healer = healer, healer.id
    return replace(treatment, healer=healer.id, success=False, working=[], chance=chance)


def _finish(sim: Simulation, treatment: Treatment) -> None:
    body = sim.party.bodies[treatment.patient]
    condition = Conditions.of(body).present(treatment.target)
    kind = Kind.TREATMENT_WORKED if treatment.success else Kind.TREATMENT_FAILED
    _report(sim, kind, body, condition, working=treatment.working)
    condition.release_healer(sim)
    if treatment.success:
        _succeed(sim, body, condition)
    else:
        condition.retune(sim, body)
    body.due = sim.now  # so that it is reckoned with the rest of this second


def _break_off(sim: Simulation, treatment: Treatment) -> None:
    patient = sim.party.bodies[treatment.patient]
    condition = Conditions.of(patient).present(treatment.target)
    if patient.alive:
        _report(sim, Kind.TREATMENT_BROKEN, patient, condition)
    condition.release_healer(sim)
    condition.retune(sim, patient)
    patient.due = min(patient.due, condition.timer.due)


def _report(
    sim: Simulation,
    kind: Kind,
    patient: Body,
    condition: Condition,
    told: Fact | None = None,
    working: list[Fact] | None = None,
) -> None:
    event = condition.event(kind, patient, working, told)
    event.healer = condition.healer
    if sim.party.bodies[condition.healer].scores.hidden:
        event.audience = Audience.GM
    sim.emit(event)


def _succeed(sim: Simulation, body: Body, condition: Condition) -> None:
    condition.treated = True
    if condition.progression:
        condition.buildup = condition.progression = None
    elif condition.phase is BUILDING:
        condition.peak -= 1
    else:
        Conditions.of(body).ease(sim, body, condition)
        return
    condition.move_on(sim, body)
