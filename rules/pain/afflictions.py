"""Disease, poison and the GM's own conditions, which all run one course."""

from decimal import Decimal
from fractions import Fraction
from math import log2
from typing import Annotated, Literal, Self

from pydantic import model_validator

from rules.body import Body
from rules.common.effects.contagion import Contagion, Contagious
from rules.common.injuries import roll_duration
from rules.events import Audience, Event, Kind
from rules.facts import Fact, fact
from rules.pain.attack import Attack, Harm, strength_or_pain
from rules.pain.condition import Condition
from rules.pain.conditions import Conditions
from rules.pain.settings import PainScores
from rules.party import PartyState
from rules.quantities.arithmetic import rounded
from rules.quantities.dice_text import read_delay
from rules.quantities.durations import DAY, OR_AT_ONCE, Interval, IntervalOrNever
from rules.quantities.fields import Delay, Factor, Id, SignedStrength, Strength, exact
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import CharacterStep

STANDARD_MASS = 70
ANTIDOTE_FACTOR = 10


class Affliction(Harm):
    strength: SignedStrength | None = None
    delay: Delay | None = None
    buildup: Annotated[Interval | None, OR_AT_ONCE] = None
    healing: IntervalOrNever = None
    progression: IntervalOrNever = None
    mental: bool = False
    diagnosed: bool = False
    begun: bool = False  # they have it already, at its peak and untreated
    mending: bool = False  # they have it already, and it has been treated

    @model_validator(mode="after")
    def _has_strength(self) -> Self:
        strength_or_pain(self.strength, self.pain, had_already=self.begun or self.mending)
        return self

    def reckoned_attack(self, body: Body, party: PartyState) -> Attack:
        return self.contest(self.strength or 0, ("health", PainScores.of(body).health))

    def affect(self, sim: Simulation, body: Body) -> None:
        Conditions.of(body).check_room(self.id)
        self.take_hold(sim, body, sim.cause)

    def take_hold(self, sim: Simulation, body: Body, cause: str) -> Condition | None:
        peak, working = self.strike(sim, body)
        if peak < 0:
            self.pass_over(sim, body, cause, working)
            return None
        fresh = not (self.begun or self.mending)
        if delay := roll_duration(sim, body, self.id, self.delay if fresh else None):
            working.append(fact("begins_after", seconds=delay))
        condition = Condition(
            id=self.id,
            what=self.do,
            cause=cause,
            peak=peak,
            healing=self.healing,
            buildup=self.buildup if fresh else None,
            progression=None if self.mending else self.progression,
            mental=self.mental,
            treated=self.mending,
            diagnosed=self.diagnosed,
        )
        Conditions.of(body).afflict(sim, body, condition, working, delay)
        return condition

    def pass_over(self, sim: Simulation, body: Body, cause: str, working: list[Fact]) -> None:
        """Tell of a miss. It is as secret as a hit would be, or silence would give a hit away."""
        told = self.diagnosed and not read_delay(self.delay or "").highest
        audience = Audience.OWNER if told else Audience.GM
        sim.emit(Event(Kind.SPARED, body.id, self.do, cause, working=working, audience=audience))


class GiveDisease(Affliction, Contagious):
    do: Literal["disease"] = "disease"
    strength: Strength | None = None
    healing: Interval

    def is_resisted_by(self, body: Body, cause: str) -> bool:
        return (self.strain or cause) in Contagion.of(body).immunities and self.pain is None

    def affect(self, sim: Simulation, body: Body) -> None:
        self.check_susceptible(sim, body)
        super().affect(sim, body)

    def take_hold(self, sim: Simulation, body: Body, cause: str) -> Condition | None:
        if self.is_resisted_by(body, cause):
            self.pass_over(sim, body, cause, [fact("immune")])
            return None
        if case := super().take_hold(sim, body, cause):
            Contagion.of(body).begin(self, cause, sim.now if case.begun else case.timer.due)
        return case

    def pass_on(self, sim: Simulation, body: Body, contact: str, cause: str) -> None:
        """Attack someone near a case. What the GM entered for that case is not caught with it."""
        pain = self.pain if self.strength is None else None
        fresh = {"id": contact, "pain": pain, "roll": None, "difficulty": None}
        unset = dict.fromkeys(["diagnosed", "begun", "mending"], False)
        self.model_copy(update=fresh | unset).take_hold(sim, body, cause)


class GivePoison(Affliction):
    do: Literal["poison"] = "poison"
    healing: Interval = DAY
    doses: Annotated[Decimal, exact("0.000001", 1_000_000)] = Decimal(1)
    per_doubling: Annotated[Decimal, exact("0", 20)] = Decimal(2)

    def reckoned_attack(self, body: Body, party: PartyState) -> Attack:
        scores, listed = PainScores.of(body), self.strength or 0
        doublings = log2(Fraction(self.doses) * STANDARD_MASS / Fraction(scores.mass))
        dosing = rounded(Fraction(self.per_doubling) * Fraction(doublings))
        dose = fact("dose", listed=listed, by=dosing, doses=str(self.doses), mass=str(scores.mass))
        source = dose if dosing else None
        return self.contest(listed + dosing, ("health", scores.health), source=source)


class OtherHarm(Affliction):
    """Any harm that the rules do not list. Without a healing interval it stays until removed."""

    do: Literal["condition"] = "condition"
    diagnosed: bool = True


class Antidote(CharacterStep):
    do: Literal["antidote"] = "antidote"
    target: Id
    factor: Factor = Decimal(ANTIDOTE_FACTOR)

    button_opens_form = True

    def affect(self, sim: Simulation, body: Body) -> None:
        condition = Conditions.of(body).present(self.target)
        if condition.what != "poison":
            raise Impossible("not_poison", "target")
        if condition.antidote:
            raise Impossible("antidote_given", "target")
        condition.antidote = Fraction(self.factor)
        condition.progression, condition.treated = None, True
        working = [fact("heals_faster", factor=str(self.factor))] if condition.diagnosed else []
        sim.emit(condition.event(Kind.TENDED, body, working, fact("remedy")))
        condition.release_healer(sim)
        condition.move_on(sim, body)
