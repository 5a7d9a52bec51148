"""State as text, and back.

Every field is written out and every part has a fixed tag, so that neither a new default nor a new
class name changes a stored character. A new field needs a default; any other change of layout
needs a data migration.
"""

from collections.abc import Callable
from functools import cache, partial, reduce
from operator import or_
from typing import Any

from msgspec import Struct, convert, json

from rules.encoding import flatten, rebuild
from rules.party import CampaignState, PartyState
from rules.retirees import RetiredBatch, Retirees, bodies_decoder
from rules.ruleset import Ruleset
from rules.rulesets import RULESETS

# Raise this when a release changes what a rule does. A campaign that would now replay differently
# is then sealed.
RULES_VERSION = 2


def first_state(party: str, ruleset: str) -> CampaignState:
    """The state of a new campaign, with one empty party."""
    rules = RULESETS[ruleset]
    return CampaignState(RULES_VERSION, rules, {party: PartyState.begin(party, rules)})


def dump(state: CampaignState) -> str:
    return _encoder.encode(state).decode()


def load(text: str) -> CampaignState:
    return _read(text, _read_stored)


def spell_out(state: CampaignState) -> str:
    """The same with nothing packed, for a file that people and other programs can read."""
    return json.encode(state, enc_hook=_write_spelled_out).decode()


def load_spelled_out(text: str) -> CampaignState:
    """Read state from outside. It may hold nothing packed, which could unpack to any size."""
    return _read(text, _read_spelled_out)


def copy_of(party: PartyState) -> PartyState:
    decoder = _decoder(PartyState, party.ruleset, _read_stored)
    copy: PartyState = decoder.decode(_encoder.encode(party))
    return copy


def fingerprint(party: PartyState) -> bytes:
    return _encoder.encode(party)


class _Heading(Struct):
    ruleset: str


_Reader = Callable[[Ruleset, type[Any], Any], Any]


def _read(text: str, reader: _Reader) -> CampaignState:
    ruleset = RULESETS[_heading_decoder.decode(text).ruleset]
    state: CampaignState = _decoder(CampaignState, ruleset, reader).decode(text)
    return state


@cache
def _decoder(shape: Any, ruleset: Ruleset, reader: _Reader) -> json.Decoder[Any]:
    parts = reduce(or_, ruleset.body_parts), reduce(or_, ruleset.party_parts)
    return json.Decoder(shape[parts], dec_hook=partial(reader, ruleset))


def _write_stored(value: Any) -> object:
    return value.batches if type(value) is Retirees else flatten(value)


def _write_spelled_out(value: Any) -> object:
    return value.unpacked() if type(value) is Retirees else flatten(value)


def _read_stored(ruleset: Ruleset, kind: Any, value: Any) -> Any:
    """Stored state may be spelled out too: it is packed when it is next written."""
    if kind is not Retirees:
        return rebuild(ruleset, kind, value)
    if isinstance(value, list):
        return Retirees(ruleset, convert(value, list[RetiredBatch]))
    return _read_spelled_out(ruleset, kind, value)


def _read_spelled_out(ruleset: Ruleset, kind: Any, value: Any) -> Any:
    if kind is not Retirees:
        return rebuild(ruleset, kind, value)
    by_id = convert(value, dict[str, Any])
    bodies = bodies_decoder(ruleset).decode(json.encode(list(by_id.values())))
    if [body.id for body in bodies] != list(by_id):
        raise ValueError("A retired character is filed under another’s id")
    return Retirees.of(ruleset, bodies)


_encoder = json.Encoder(enc_hook=_write_stored)
_heading_decoder = json.Decoder(_Heading)
