"""A party as one player knows it."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.body import Body
from rules.parts import State
from rules.party import PartyState
from rules.storage import copy_of


def as_known_to(party: PartyState, own: Collection[str], *, open_party: bool = False) -> PartyState:
    """A copy with only what the player of those characters knows.

    Anyone else appears only as a pair of healing hands: while treating one of theirs or, in an
    open party, while up and about. How they bear march, weather and hunger is their own affair.
    """
    whole = copy_of(party)
    known = PartyState.begin(whole.id, whole.ruleset, whole.rules, whole.now)
    theirs = {who for who, body in whole.bodies.items() if who in own and not body.scores.hidden}
    for who, body in whole.bodies.items():
        if who in theirs:
            known.bodies[who] = _as_felt(body)
        elif open_party and body.state is State.UP and body.scores.of_the_party:
            known.bodies[who] = whole.ruleset.stand_in(who, body)
    # Backward, so that a healer who is in view only while treating brings no standing order.
    parts = [part.as_known(whole, known, theirs) for part in reversed(whole.parts)]
    known.parts = [part.for_members(whole, known) for part in reversed(parts)]
    return known


def _as_felt(body: Body) -> Body:
    felt = replace(body, parts=[part.as_felt() for part in body.parts], aliases={})
    felt.schedule()
    return felt
