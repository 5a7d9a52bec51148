"""Dice for forecasts. None of them knows the campaign's seed or its recorded rolls."""

from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import shake_128
from struct import unpack

from rules.party import PartyState
from rules.quantities.dice import Dice, Die
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import Step
from rules.storage import copy_of

BATCH = 40


class ForecastDice(Dice):
    """Dice for one run of a forecast. No roll of theirs goes on record."""

    def __init__(self) -> None:
        super().__init__("")

    def roll_seed(self, who: str, cause: str) -> int:
        return 0

    def seeded(self, seed: int) -> Dice:
        return self


class KindDice(ForecastDice):
    """Dice that fall as well as they can, so whatever still goes wrong was bound to."""

    def roll(self, die: Die, who: str, cause: str) -> int:
        return die.best


class WorstDice(ForecastDice):
    """Dice that fall as badly as they can."""

    def roll(self, die: Die, who: str, cause: str) -> int:
        return die.worst


class FairDice(ForecastDice):
    """The dice of one run among many.

    Over a batch of runs each die falls evenly, so a 75% treatment works in just 30 of the 40.
    Dice go by their order and never by an id, so that like parties get like forecasts.
    """

    def __init__(self, run: int, party: PartyState) -> None:
        super().__init__()
        self.rolled = 0
        self._batch, self._place = divmod(run, BATCH)
        self._places = {who: place for place, who in enumerate(party.bodies)}
        self._counts: dict[tuple[str, str], int] = {}

    def roll(self, die: Die, who: str, cause: str) -> int:
        purpose = die.purpose.partition(":")[0]
        self.rolled += 1
        count = self._counts[who, purpose] = self._counts.get((who, purpose), 0) + 1
        shares = _shares(self._batch, self._places.get(who, -1), purpose, count)
        return (shares[self._place] * die.sides >> 32) // BATCH + 1


@lru_cache(maxsize=16_384)  # room for every die of a long run, or each run would find none
def _shares(*name: int | str) -> Sequence[int]:
    """One point from each of BATCH equal stretches of 2**32, in a shuffled order."""
    noise = unpack(f"<{2 * BATCH}I", shake_128(repr(name).encode()).digest(8 * BATCH))
    stretches = sorted(range(BATCH), key=noise.__getitem__)
    return array("Q", [(stretch << 32) + noise[BATCH + stretch] for stretch in stretches])


def rehearse(party: PartyState, dice: Dice) -> Simulation:
    """Simulate a copy. Dice that have fallen but are not yet known are rolled afresh."""
    sim = Simulation(copy_of(party), dice)
    sim.keeps_trails = False
    for part in sim.party.parts:
        part.reroll(dice)
    return sim


def worst_case(party: PartyState, steps: Iterable[Step]) -> PartyState:
    """A copy of the party after these steps, with every die against it."""
    sim = Simulation(copy_of(party), WorstDice())
    with suppress(Impossible):
        for step in steps:
            sim.perform(step)
    return sim.party
