"""A contagious disease attacks the rest of the party after each full day of symptoms."""

from typing import Annotated, Self

from msgspec import Struct

from rules.body import Body
from rules.parts import Part
from rules.quantities.dice import Die
from rules.quantities.durations import DAY
from rules.quantities.fields import Words, whole
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import CharacterStep, derived_id
from rules.timers import NEVER


class Contagious(CharacterStep):
    """A step that gives a disease."""

    contagion: Annotated[int, whole(0, 100)] = 0  # percent a day
    immunity: bool = False
    strain: Words = ""  # the same for every case of one disease

    def pass_on(self, sim: Simulation, body: Body, contact: str, cause: str) -> None:
        """Attack someone who has been near a case."""
        raise NotImplementedError

    def check_susceptible(self, sim: Simulation, body: Body) -> None:
        """Have a plan pass over anyone who is immune to the disease, or carries it already."""
        if sim.plan and Contagion.of(body).has_met(self.strain or sim.cause):
            raise Impossible("has_met_it", "who")


class DiseaseCase(Struct):
    """One case of a disease, in the body that carries it."""

    id: str  # of the condition or the effect
    cause: str
    strain: str
    immunity: bool = False
    disease: Contagious | None = None  # kept only if it can spread
    spreads_at: int = NEVER


class Contagion(Part, tag="contagion"):
    cases: list[DiseaseCase] = []
    immunities: list[str] = []

    def has_met(self, strain: str) -> bool:
        return strain in self.immunities or any(each.strain == strain for each in self.cases)

    @property
    def spreads(self) -> bool:
        return any(case.disease for case in self.cases)

    def begin(self, disease: Contagious, cause: str, onset: int) -> None:
        case = DiseaseCase(disease.id, cause, disease.strain or cause, disease.immunity)
        if disease.contagion:
            case.disease, case.spreads_at = disease, onset + DAY
        self.cases.append(case)

    def end(self, target: str, *, recovered: bool) -> None:
        for case in self.cases.copy():
            if case.id == target:
                self.cases.remove(case)
                if recovered and case.immunity and case.strain not in self.immunities:
                    self.immunities.append(case.strain)

    @property
    def due(self) -> int:
        return min([case.spreads_at for case in self.cases]) if self.cases else NEVER

    def spread(self, sim: Simulation, body: Body) -> None:
        for case in self.cases:
            if case.spreads_at <= sim.now and body.alive:
                case.spreads_at += DAY
                body.schedule()
                _attack_the_others(sim, body, case)

    def restored(self) -> Self:
        return type(self)(immunities=self.immunities)

    def as_felt(self) -> Self:
        return type(self)()


def _attack_the_others(sim: Simulation, carrier: Body, case: DiseaseCase) -> None:
    if case.disease is None or _is_apart(carrier):
        return
    # It becomes the new case's id, which must not tell a player when it was caught, or from what.
    contact = derived_id(f"{case.cause}@{sim.now}")
    die = Die(f"contagion:{carrier.id}", 100, good_high=True)
    for body in sim.party.living:
        sim.work += 1
        if _is_apart(body) or Contagion.of(body).has_met(case.strain):
            continue
        if sim.dice.roll(die, body.id, contact) <= case.disease.contagion:
            case.disease.pass_on(sim, body, contact, case.cause)
            sim.retune(body)


def _is_apart(body: Body) -> bool:
    return body.scores.isolated or not body.scores.of_the_party
