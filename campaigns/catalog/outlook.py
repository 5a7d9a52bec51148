"""What an entry does to a character who gets no help, found by running the rules."""

from dataclasses import dataclass
from fractions import Fraction

from campaigns.models import AfflictionEntry
from rules.common.roster import Arrive
from rules.pain.afflictions import Affliction
from rules.pain.attack import UNHARMED
from rules.pain.conditions import Conditions
from rules.pain.scale import DEADLY
from rules.party import PartyState
from rules.quantities.dice import Dice
from rules.rulesets import RULESETS
from rules.rulesets.totte.settings import TotteScores
from rules.simulation import Simulation

HEALTHS = (1, 3, 5)

_PATIENT = "patient"


@dataclass(frozen=True)
class Case:
    """The course from one peak: each second since onset at which the pain changes, and to what."""

    peak: int
    chance: Fraction
    steps: list[tuple[int, int]]

    @property
    def length(self) -> int:
        return self.steps[-1][0]

    @property
    def fatal(self) -> bool:
        return self.steps[-1][1] == DEADLY


@dataclass(frozen=True)
class Outlook:
    health: int
    cases: list[Case]

    @property
    def unharmed(self) -> Fraction:
        return Fraction(1) - sum(case.chance for case in self.cases)

    @property
    def death(self) -> Fraction:
        return sum((case.chance for case in self.cases if case.fatal), Fraction(0))


def outlooks(entry: AfflictionEntry) -> list[Outlook]:
    action = entry.as_charted(_PATIENT)
    assert isinstance(action, Affliction)
    return [_outlook(action, health) for health in HEALTHS]


def _outlook(action: Affliction, health: int) -> Outlook:
    sim = _sickroom(health)
    odds = action.attack(sim.member(_PATIENT), sim.party).odds()
    odds.pop(UNHARMED, None)
    cases = [Case(peak, chance, _course(action, health, peak)) for peak, chance in odds.items()]
    return Outlook(health, cases)


def _course(action: Affliction, health: int, peak: int) -> list[tuple[int, int]]:
    sim = _sickroom(health)
    body = sim.member(_PATIENT)
    # Contagion would add a step for every day of an illness that may last for years.
    sim.perform(action.model_copy(update={"pain": peak, "delay": None, "contagion": 0}))
    steps = []
    while body.alive and Conditions.of(body).conditions:
        steps.append((sim.now, Conditions.of(body).conditions[0].pain))
        sim.advance(sim.party.due)
    return [*steps, (sim.now, UNHARMED if body.alive else DEADLY)]


def _sickroom(health: int) -> Simulation:
    sim = Simulation(PartyState.begin("sickroom", RULESETS["totte"]), Dice("no die is rolled"))
    sim.perform(Arrive(who=_PATIENT, scores=TotteScores(health=health)))
    return sim
