"""What a GM can do about a danger, best first."""

from collections.abc import Mapping
from itertools import chain, islice

from msgspec import Struct

from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.advice import Harmful
from rules.common.effects.advice import effect_remedies
from rules.common.weather import Weather
from rules.party import PartyState
from rules.stops import Stop

MOST_OFFERED = 2


class RemedySheet(Struct):
    """A button. It posts `fields` as a step, or opens the action's `form` with them filled in."""

    label: str
    fields: Mapping[str, str | list[str]]
    form: str


def remedies_for(
    visibility: Visibility, party_state: PartyState, stop: Stop, labels: Labels
) -> list[RemedySheet]:
    body, harm = party_state.bodies[stop.who], Harmful(stop.what, stop.cause)
    found = party_state.ruleset.advisor.remedies(party_state, body, harm, labels.lore(stop.cause))
    offered = islice(chain(effect_remedies(body, harm), found), MOST_OFFERED)
    sheets = []
    for each in offered:
        sheets.append(RemedySheet(visibility.say(each.label), each.fields, each.form))
        if each.fields.get("do") == "shelter" and len(exposed := _exposed(party_state)) > 1:
            sheets.append(RemedySheet("Shelter everyone", {"do": "shelter", "who": exposed}, ""))
    return sheets


def _exposed(party_state: PartyState) -> list[str]:
    party = (body for body in party_state.living if body.scores.of_the_party)
    return [body.id for body in party if Weather.of(body).exposures]
