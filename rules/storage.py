"""State as text, and back.

Every field is written out and every part has a fixed tag, so that neither a new default nor a new
class name changes a stored character. A new field needs a default; any other change of layout
needs a data migration.
"""

from fractions import Fraction
from functools import cache, lru_cache, partial, reduce
from operator import or_
from typing import Any

from msgspec import Struct, json

from rules.party import CampaignState, PartyState
from rules.quantities.fields import FROM_STORAGE, Input
from rules.ruleset import Ruleset
from rules.rulesets import RULESETS
from rules.settings import HouseRules, Scores
from rules.step import Step
from rules.timers import EMPTY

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
    ruleset = RULESETS[_heading_decoder.decode(text).ruleset]
    state: CampaignState = _decoder(CampaignState, ruleset).decode(text)
    return state


def copy_of(party: PartyState) -> PartyState:
    copy: PartyState = _decoder(PartyState, party.ruleset).decode(_encoder.encode(party))
    return copy


def fingerprint(party: PartyState) -> bytes:
    return _encoder.encode(party)


class _Heading(Struct):
    ruleset: str


@cache
def _decoder(shape: Any, ruleset: Ruleset) -> json.Decoder[Any]:
    parts = reduce(or_, ruleset.body_parts), reduce(or_, ruleset.party_parts)
    return json.Decoder(shape[parts], dec_hook=partial(_rebuild, ruleset))


def _flatten(value: Fraction | Ruleset | Input) -> str:
    return str(value) if type(value) is Fraction or isinstance(value, Ruleset) else _as_text(value)


@lru_cache(maxsize=4096)
def _as_text(entered: Input) -> str:
    return entered.model_dump_json()


@lru_cache(maxsize=4096)
def _rebuild(ruleset: Ruleset, kind: type[Any], text: str) -> Any:
    """Read a value that is stored as text. All are immutable, and most come over and over."""
    if kind is Fraction:
        # As text, "1e999999999" would take for ever.
        return Fraction(*map(int, text.split("/"))) or EMPTY
    if kind is Ruleset:
        return {ruleset.name: ruleset}[text]
    fields = json.decode(text)
    models: dict[type[Input], type[Input]] = {
        Scores: ruleset.scores,
        HouseRules: ruleset.house_rules,
    }
    model = ruleset.steps[fields["do"]] if issubclass(kind, Step) else models[kind]
    return model.model_validate(fields, context=FROM_STORAGE)


_encoder = json.Encoder(enc_hook=_flatten)
_heading_decoder = json.Decoder(_Heading)
