"""The weather and places that a party is in, and the presets that a GM can begin."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from campaigns.models import Campaign
from campaigns.profiles import profile_of
from campaigns.sheets.characters.listing import say_whom
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from campaigns.sheets.wound_names import in_sentence
from rules.common.situations import SITUATION, Situations
from rules.party import PartyState
from rules.step import StepFields
from rules.timers import NEVER

# The name of each that every campaign has, and what it lays on beside its weather.
_BUILT_IN = {"blizzard": ("Blizzard", {}), "desert": ("Desert heat", {"climate": "desert"})}


class SituationSheet(Struct):
    name: str
    place: bool
    ends: int | None  # none if it has no set end, or the viewer may not know it
    names: list[str]  # who is in it, unless that is the whole party
    whom: str  # the same in few words
    action: str  # the key of the action that began it; for GMs only

    @property
    def wording(self) -> str:
        return f"in {self.name}" if self.place else in_sentence(self.name)


class SituationPreset(NamedTuple):
    name: str
    step: StepFields  # without its `who`
    lore: dict[str, Any] | None = None
    saved: bool = False


def situation_causes(party_state: PartyState) -> Iterator[str]:
    return (stay.cause for stay in Situations.of(party_state).stays)


def situation_sheets(
    visibility: Visibility, party_state: PartyState, labels: Labels
) -> list[SituationSheet]:
    """List the situations that the viewer may know of: those whose beginning they could read."""
    seen = {
        body.id: body.scores.of_the_party
        for body in party_state.living
        if visibility.knows_fully(body.id)
        or (visibility.campaign.open_party and body.id not in visibility.hidden)
    }
    party = [who for who, of_the_party in seen.items() if of_the_party]
    sheets = []
    for each in Situations.of(party_state).in_force():
        if members := [who for who in each.members if who in seen]:
            ends = (
                each.ends if each.ends != NEVER and (each.end_known or visibility.is_gm) else None
            )
            some = [] if party and set(party) <= set(members) else members
            names, whom = list(map(visibility.name, some)), say_whom(visibility, some, party)
            action = each.cause if visibility.is_gm else ""
            name = labels.harm(SITUATION, each.cause)
            sheets.append(SituationSheet(name, each.place, ends, names, whom, action))
    return sheets


def built_in_presets(ruleset: str) -> dict[str, SituationPreset]:
    presets = {}
    for key, (name, scores) in _BUILT_IN.items():
        exposures = profile_of(ruleset).weather[key]
        weather = [{n: value for n, value in each.items() if n != "do"} for each in exposures]
        presets[key] = SituationPreset(
            name, {"do": SITUATION, "scores": scores, "weather": weather}
        )
    return presets


def situation_presets(campaign: Campaign) -> dict[str, SituationPreset]:
    """Give the presets, by key. A saved one takes the place of a built-in namesake."""
    rows = campaign.presets.filter(ruleset=campaign.ruleset).order_by("name")
    saved = {row.key: SituationPreset(row.name, row.step, row.lore, saved=True) for row in rows}
    names = {each.name.casefold() for each in saved.values()}
    built_in = built_in_presets(campaign.ruleset).items()
    return {key: each for key, each in built_in if each.name.casefold() not in names} | saved
