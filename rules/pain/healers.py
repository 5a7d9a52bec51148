"""Who is treating what just now."""

from fractions import Fraction

from msgspec import Struct

from rules.facts import Fact
from rules.parts import PartyPart


class Treatment(Struct):
    """Work under way. Its outcome is settled at the start, and told to nobody until the end."""

    healer: str
    patient: str
    target: str
    ends: int
    success: bool
    working: list[Fact]
    chance: Fraction  # before the die was rolled: all that a forecast may go by


class Healers(PartyPart):
    """The list of treatments. `Treatments` runs them."""

    treatments: list[Treatment] = []

    def work_of(self, healer: str) -> Treatment | None:
        for each in self.treatments:
            if each.healer == healer:
                return each
        return None

    def free(self, healer: str) -> None:
        self.treatments = [each for each in self.treatments if each.healer != healer]
