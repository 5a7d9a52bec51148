"""An attack gives `strength - difficulty + shift - absorb` pain."""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from typing import Literal

from msgspec import Struct

from rules.body import Body
from rules.facts import Fact, fact
from rules.pain.scale import DEADLY
from rules.party import PartyState
from rules.quantities.dice import Die
from rules.quantities.fields import D8, Pain, SignedStrength
from rules.simulation import Simulation
from rules.step import CharacterStep

Randomness = Literal["health", "even", "none"]

# The shift for each face of the d8.
SHIFTS: dict[Randomness, tuple[int, ...]] = {
    "health": (-1, -1, 0, 0, 0, 0, 0, 1),
    "even": (-1, -1, 0, 0, 0, 0, 1, 1),
    "none": (0,) * 8,
}
UNHARMED = -1
ATTACK_DIE = Die("attack", 8, good_high=False)


class Attack(Struct, frozen=True, dict=True):
    """A sum with a d8 in it. A healing feat is one too.

    The clock makes the same few over and over, so each keeps what it has worked out.
    """

    base: int
    terms: Fact  # what the base is made of
    randomness: Randomness = "none"
    roll: int | None = None  # a die rolled elsewhere

    def results(self) -> list[int]:
        """List every result that the die can give, all equally likely."""
        return [self.base + shift for shift in self._shifts]

    def chance(self) -> Fraction:
        """The chance of a result of 0 or more."""
        return self._chance

    def odds(self) -> dict[int, Fraction]:
        """The exact chance of each pain, from UNHARMED to DEADLY."""
        results = self.results()
        counts = Counter(max(UNHARMED, min(result, DEADLY)) for result in results)
        return {pain: Fraction(count, len(results)) for pain, count in sorted(counts.items())}

    def resolve(self, sim: Simulation, die: Die, who: str, cause: str) -> tuple[int, list[Fact]]:
        """Roll it. Gives the result and its working."""
        if self.randomness == "none":
            return self.base, [fact("sum", terms=self.terms, result=self.base)]
        face = self.roll or sim.dice.roll(die, who, cause)
        if face not in self._outcomes:
            self._outcomes[face] = self._outcome(face)
        result, working = self._outcomes[face]
        return result, [working]

    @cached_property
    def _chance(self) -> Fraction:
        results = self.results()
        return Fraction(sum(result >= 0 for result in results), len(results))

    @cached_property
    def _outcomes(self) -> dict[int, tuple[int, Fact]]:
        return {}

    def _outcome(self, face: int) -> tuple[int, Fact]:
        shift = SHIFTS[self.randomness][face - 1]
        code, result = "sum.entered" if self.roll else "sum.rolled", self.base + shift
        return result, fact(code, terms=self.terms, face=face, shift=shift, result=result)

    @property
    def _shifts(self) -> tuple[int, ...]:
        shifts = SHIFTS[self.randomness]
        return (shifts[self.roll - 1],) if self.roll else shifts


class Harm(CharacterStep):
    """A step that attacks. The GM may always enter the die, the difficulty or the pain."""

    pain: Pain | None = None
    difficulty: SignedStrength | None = None
    randomness: Randomness | None = None
    roll: D8 | None = None

    def attack(self, body: Body, party: PartyState) -> Attack:
        if self.pain is not None:
            return Attack(self.pain, fact("pain_entered"))
        return self.reckoned_attack(body, party)

    def reckoned_attack(self, body: Body, party: PartyState) -> Attack:
        raise NotImplementedError

    def strike(self, sim: Simulation, body: Body) -> tuple[int, list[Fact]]:
        return self.attack(body, sim.party).resolve(sim, ATTACK_DIE, body.id, self.id)

    def contest(
        self,
        strength: int,
        defence: tuple[str, int],
        absorb: int = 0,
        randomness: Randomness = "health",
        source: Fact | None = None,
    ) -> Attack:
        """Set a strength against a score, by its name and value. `source` explains the strength."""
        score, figure = defence if self.difficulty is None else ("difficulty", self.difficulty)
        terms = fact(
            "contest.from" if source else "contest",
            source=source,
            strength=strength,
            score=score,
            figure=figure,
            absorb=absorb,
        )
        return Attack(strength - figure - absorb, terms, self.randomness or randomness, self.roll)


def strength_or_pain(strength: int | None, pain: int | None, *, had_already: bool) -> None:
    if had_already and pain is None:
        raise ValueError("Enter the pain that they have now.")
    if strength is None and pain is None:
        raise ValueError("Enter a strength, or else the pain itself.")
