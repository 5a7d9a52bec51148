"""What a correction would change, and for whom. For GMs."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from campaigns.models import Action
from campaigns.sheets.characters.cards import CharacterSheet, causes_on_cards, character_sheet
from campaigns.sheets.characters.conditions import say_end
from campaigns.sheets.characters.scores import pool_labels, score_labels, shown_scores
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.body import Body
from rules.common.routine import Routine
from rules.common.supplies import UNITS, Supplies
from rules.party import CampaignState, PartyState
from rules.quantities.arithmetic import signed

Facts = dict[str, str]


class Shift(NamedTuple):
    what: str
    before: str
    after: str


class Difference(Struct):
    name: str  # of a character or a party
    shifts: list[Shift]


class Differences(Struct):
    dying: list[str]
    saved: list[str]
    changed: list[Difference]


def differences_between(
    visibility: Visibility, before: CampaignState, after: CampaignState, changed: Action
) -> Differences:
    party_states = (*before.live, *after.live)
    labels = Labels(
        visibility,
        [cause for party_state in party_states for cause in causes_on_cards(party_state)],
    )
    several = max(len(before.live), len(after.live)) > 1
    was = dict(_subjects(visibility, before, labels, several))
    labels.assume(changed)
    now = dict(_subjects(visibility, after, labels, several))
    found = (
        Difference(_name(visibility, key, several), _shifts(was.get(key), now.get(key)))
        for key in was | now
    )
    cast = [who for party_state in after.live for who in party_state.bodies]
    killed, spared = after.dead - before.dead, before.dead - after.dead
    return Differences(
        dying=[visibility.name(who) for who in cast if who in killed],
        saved=[visibility.name(who) for who in cast if who in spared],
        changed=[each for each in found if each.shifts],
    )


def _name(visibility: Visibility, key: str, several: bool) -> str:
    if key in visibility.parties:
        return visibility.party_name(key) if several else "Everyone"
    return visibility.name(key)


def _shifts(before: Facts | None, after: Facts | None) -> list[Shift]:
    if before is None or after is None:
        return [Shift("In play", *(("yes", "no") if before else ("no", "yes")))]
    if after.get("Health") == "dead":  # what they died of is no cure
        before, after = {"Health": before["Health"]}, {"Health": "dead"}
    absent = "–" if before.get("Health") == "dead" else "none"
    shifts = (
        Shift(what, before.get(what, absent), after.get(what, "none")) for what in before | after
    )
    return [shift for shift in shifts if shift.before != shift.after]


def _subjects(
    visibility: Visibility, campaign_state: CampaignState, labels: Labels, several: bool
) -> Iterator[tuple[str, Facts]]:
    for party_state in campaign_state.live:
        place = {"With": visibility.party_name(party_state.id)} if several else {}
        for body in party_state.bodies.values():
            card = character_sheet(visibility, party_state, body, labels)
            yield body.id, _health(visibility, card, body) | _ailments(visibility, card) | place
        yield party_state.id, _surroundings(visibility, party_state)


def _health(visibility: Visibility, card: CharacterSheet, body: Body) -> Facts:
    facts, names = {"Health": card.word}, score_labels(visibility.campaign)
    if body.alive:
        facts["Penalty"] = signed(card.penalty or 0)
    if body.alive and card.mental:
        facts["Mental penalty"] = signed(card.mental)
    for pool, label in pool_labels(visibility.campaign).items():
        if pool not in names:  # one that is a score too is told as that, below
            facts[f"{label} left"] = str(card.readings[pool])
    if infection := card.readings.get("infection"):
        facts["Infection"] = str(infection)
    if card.doing:
        facts["Circumstances"] = ", ".join(card.doing)
    for score, value in shown_scores(visibility.campaign, body.scores).items():
        facts[f"{names[score]} (score)"] = str(value)
    return facts | {"Known to the players": "no" if card.hidden else "yes"}


def _ailments(visibility: Visibility, card: CharacterSheet) -> Facts:
    facts: Facts = {}
    seen: Counter[str] = Counter()
    for each in card.conditions:
        seen[each.name] += 1
        details = [
            each.severity,
            *(word for word, _ in each.tags),
            say_end(each.course, visibility.dates.show),
        ]
        count = f"{each.count} in all, the worst " if each.count > 1 else ""
        name = f"{each.name} ({seen[each.name]})" if seen[each.name] > 1 else each.name
        facts[name] = count + ", ".join(filter(None, details))
    return facts | {f"{mark.name} (permanent)": signed(mark.penalty) for mark in card.marks}


def _surroundings(visibility: Visibility, party_state: PartyState) -> Facts:
    facts = {"The clock": visibility.dates.show(party_state.now)}
    if blocks := Routine.of(party_state).blocks:
        facts["Routine"] = ", ".join(visibility.say(block.fact) for block in blocks)
    for name, stock in Supplies.of(party_state).stocks.items():
        facts[name.capitalize()] = f"{round(float(stock.left(party_state.now)), 1):g} {UNITS[name]}"
    return facts
