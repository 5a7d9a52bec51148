"""Telling whether two states have the same future, so that one forecast serves both."""

from typing import Self

from msgspec import Struct, json
from msgspec.structs import replace

from rules.common.supplies import Supplies
from rules.forecast.dice import FairDice
from rules.party import PartyState
from rules.retirees import Retirees
from rules.simulation import Simulation
from rules.storage import copy_of, fingerprint


class Snapshot(Struct, frozen=True):
    """How a party stood, to tell whether another stands just so. A fingerprint costs far more.

    What would have to be spelled out as text, such as fractions and scores, is set aside as it is.
    It is immutable, and compared only if all the rest is alike.
    """

    encoded: bytes
    set_aside: list[object]

    @classmethod
    def of(cls, party: PartyState) -> Self:
        set_aside: list[object] = []
        frozen = replace(party, retired=party.retired.batches)
        return cls(json.encode(frozen, enc_hook=set_aside.append), set_aside)

    def __hash__(self) -> int:
        return hash(self.encoded)


def future_of(party: PartyState) -> bytes:
    """Fingerprint what lies ahead. Neither a note nor time in which nothing falls due alters it."""
    # Any step has healers look round in the next second. If they find nothing, it left no mark.
    dice = FairDice(0, party)
    sim = Simulation(copy_of(party), dice)
    sim.advance(party.now + 1)
    ahead = copy_of(party) if sim.events or dice.rolled else sim.party
    for stock in Supplies.of(ahead).stocks.values():
        stock.amount, stock.since = stock.left(0), 0
    return fingerprint(
        replace(ahead, now=0, last_entry=0, retired=Retirees(party.ruleset), heard={})
    )
