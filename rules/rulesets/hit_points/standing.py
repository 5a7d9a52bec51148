"""How a body stands in the middle of a second or a step, before it has been reckoned."""

from rules.body import Body
from rules.common.fights import Fight
from rules.parts import State
from rules.party import PartyState
from rules.settings import RESTFUL


def survives(body: Body, party: PartyState) -> bool:
    """Whether they still live. Whoever dies within a second gets none of the rest of it."""
    return party.state_of(body) is not State.DEAD


def at_rest(body: Body, party: PartyState) -> bool:
    """Whether they rest or sleep. Exertion that is set for one who is down never takes effect."""
    return body.scores.exertion in RESTFUL or party.state_of(body) is not State.UP


def in_a_fight(party: PartyState) -> bool:
    return Fight.of(party).under_way
