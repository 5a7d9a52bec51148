"""Leaving out those who have no bearing on a character, so that a large party costs no more."""

from rules.common.effects.contagion import Contagion
from rules.party import PartyState
from rules.retirees import Retirees
from rules.storage import copy_of


def around(party: PartyState, *watched: str, helper: str = "") -> PartyState:
    """A copy with some characters, a helper, and whoever else could change how they fare."""
    few = copy_of(party)
    carriers = {body.id for body in party.living if Contagion.of(body).spreads}
    if not carriers - {*watched}:
        kept = {*watched, helper}.union(*(part.involved(party) for part in party.parts))
        few.bodies = {key: body for key, body in few.bodies.items() if key in kept}
        few.parts = [part.for_members(party, few) for part in few.parts]
    few.retired = Retirees(few.ruleset)
    return few
