"""Checking a state from a file. One that is sealed has no log to prove it, only these checks."""

from collections.abc import Collection, Iterator
from fractions import Fraction

from msgspec import Raw, Struct, structs

from campaigns.models import Wound
from campaigns.services.characters.parties import MOST_PARTIES
from campaigns.services.clock.running import SLICE
from campaigns.services.storing import wound_rows
from campaigns.transfer.layout import CampaignFile
from campaigns.transfer.reading import require
from campaigns.transfer.rows import checked
from rules import storage
from rules.body import Body
from rules.common.roster import MOST_CHARACTERS
from rules.facts import Fact
from rules.party import CampaignState, PartyState
from rules.quantities.dice import Dice
from rules.retirees import Retirees
from rules.simulation import Simulation
from rules.timers import END_OF_TIME, NEVER
from rules.wording import say

_MOST_BYTES = 8 * 2**20
_MOST_HURTS = 12_000
_ABOVE_ZERO = Fraction(1, NEVER)
_RANGES: dict[str, tuple[int | Fraction, int]] = {
    **dict.fromkeys(["pain", "peak", "penalty", "level"], (0, 1000)),
    **dict.fromkeys(
        ["healing", "buildup", "progression", "antidote", "every", "length"], (_ABOVE_ZERO, NEVER)
    ),
    **dict.fromkeys(["strength", "standing", "rate", "points"], (-NEVER, NEVER)),
    # Rations a hair short of full take far longer than never to do harm.
    "interval": (_ABOVE_ZERO, NEVER**5),
    "due": (0, NEVER**5),
    "last_entry": (0, 2**30),
}


def read_state(raw: Raw, file: CampaignFile) -> CampaignState:
    require(len(raw) <= _MOST_BYTES, "It is far too large")
    campaign_state = storage.load_spelled_out(bytes(raw).decode())
    keys = [party.key for party in file.parties]
    require(
        list(campaign_state.parties)[:1] == keys[:1],
        "Its first party is not the first of the parties",
    )
    require(
        campaign_state.parties.keys() <= set(keys), "It has a party that is not among the parties"
    )
    require(1 <= len(campaign_state.live) <= MOST_PARTIES, "It has no party, or too many")
    unplaced = {character.key for character in file.characters}
    for key, party_state in campaign_state.parties.items():
        require(
            (party_state.id, party_state.ruleset.name) == (key, file.settings.ruleset),
            "A party is another’s",
        )
        require(
            party_state.heard.keys() <= campaign_state.parties.keys(),
            "It names a party that it lacks",
        )
        _check_party_state(party_state, unplaced)
        unplaced -= party_state.bodies.keys() | party_state.retired.keys()
    for key, row in wound_rows(campaign_state).items():
        checked(Wound(key=key, **row._asdict()))
    for party_state in campaign_state.live:
        _try_out(party_state)
    return campaign_state


def _check_party_state(party_state: PartyState, cast: Collection[str]) -> None:
    parts = tuple(map(type, party_state.parts))
    require(parts == party_state.ruleset.party_parts, "A party is of another ruleset")
    require(0 <= party_state.now <= END_OF_TIME, "Its time is out of range")
    require(party_state.due >= party_state.now, "Something in it is overdue")
    require(len(party_state.bodies) <= MOST_CHARACTERS, "A party is too large")
    require(
        not party_state.bodies.keys() & party_state.retired.keys(), "A character is there twice"
    )
    for name, value in _numbers(party_state):
        least, most = _RANGES.get(name, (0, NEVER))
        require(least <= value <= most, f"A figure, {name}, is out of range")
    for key, body in (party_state.bodies | party_state.retired).items():
        require(key == body.id and key in cast, "Someone in it is not among the characters")
        _check_body(party_state, body)


def _check_body(party_state: PartyState, body: Body) -> None:
    parts = tuple(map(type, body.parts))
    require(parts == party_state.ruleset.body_parts, "A character is of another ruleset")
    hurts = sum(len(part.hurts()) for part in body.parts)
    require(hurts <= _MOST_HURTS, "A character has too many conditions")
    due = body.due
    body.schedule()
    require(body.due == due or body.id in party_state.retired, "A character’s timers disagree")


def _numbers(value: object, name: str = "") -> Iterator[tuple[str, int | Fraction]]:
    match value:
        case int() | Fraction():
            yield name, value
        case Fact():
            say(value)
        case Retirees():
            yield from _numbers(value.unpacked(), name)
        case Struct():
            for field, part in structs.asdict(value).items():
                yield from _numbers(part, field)
        case dict() | list() | tuple():
            for part in value.values() if isinstance(value, dict) else value:
                yield from _numbers(part, name)


def _try_out(party_state: PartyState) -> None:
    """Let a copy run for a while. Whatever it trips over would have stopped the clock."""
    trial = Simulation(storage.copy_of(party_state), Dice("trial"))
    trial.party.bodies |= trial.party.retired.unpacked()
    trial.retune_all()
    trial.advance(END_OF_TIME, SLICE)
    require(trial.party.due > trial.now >= party_state.now, "Its clock cannot move on")
