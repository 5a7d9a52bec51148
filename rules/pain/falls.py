from decimal import Decimal
from fractions import Fraction
from math import floor, isqrt
from typing import Annotated, Literal, Self

from pydantic import model_validator

from rules.body import Body
from rules.facts import fact
from rules.pain.attack import UNHARMED, Attack, Harm
from rules.pain.injuries import PainInjuries
from rules.pain.settings import PainRules, PainScores
from rules.party import PartyState
from rules.quantities.arithmetic import rounded
from rules.quantities.fields import Absorption, exact
from rules.simulation import Simulation

FALL_FACTOR = Fraction(9, 4)
SLOPE_PER_METRE = 2
LANDINGS = {
    "thick low plants, a gym mat, water": "1",
    "a thick mattress": "2",
    "a bush": "1 to 3",
    "snow": "0 to 5",
    "water, in a controlled dive": "4",
    "trees": "1 per full 2 m of tree",
    "a net or air cushion": "the GM's figure",
}


def fall_strength(metres: Fraction) -> int:
    """2.25 x sqrt(metres), rounded, in whole numbers so that 4 m is exactly 4.5."""
    return (isqrt(floor((2 * FALL_FACTOR) ** 2 * metres)) + 1) // 2


class Fall(Harm):
    do: Literal["fall"] = "fall"
    metres: Annotated[Decimal, exact("0", 100_000)] | None = None
    slope: Literal["rough", "smooth", "smooth_stop"] | None = None
    absorb: Absorption = 0
    kind: Literal["closed", "open"] = "closed"

    @model_validator(mode="after")
    def _has_height(self) -> Self:
        if self.metres is None and self.pain is None:
            raise ValueError("Enter the height, or else the pain itself.")
        return self

    def reckoned_attack(self, body: Body, party: PartyState) -> Attack:
        metres, height = Fraction(self.metres or 0), str(self.metres or 0)
        strength, tumble = fall_strength(metres), rounded(SLOPE_PER_METRE * metres)
        if self.slope == "smooth":
            return Attack(UNHARMED, fact("fall.smooth"))
        if self.slope == "rough" and PainRules.of(party).slope == "as_written":
            terms = fact("fall.tumble", metres=height, each=SLOPE_PER_METRE, absorb=self.absorb)
            return Attack(tumble - self.absorb, terms)
        if self.slope == "rough":
            strength = min(tumble, strength)
        elif self.slope == "smooth_stop":
            strength -= 1
        source = fact(f"fall.{self.slope or 'drop'}", metres=height)
        dexterity = "dexterity", PainScores.of(body).dexterity
        return self.contest(strength, dexterity, self.absorb, source=source)

    def affect(self, sim: Simulation, body: Body) -> None:
        PainInjuries.of(body).take_fall(sim, body, self, is_open=self.kind == "open")
