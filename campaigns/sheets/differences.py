"""What a correction would change, and for whom. For GMs."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from campaigns.models import Action
from campaigns.sheets.characters import CharacterSheet, causes_of, character_sheet
from campaigns.sheets.course import say_end
from campaigns.sheets.labels import Labels
from campaigns.sheets.scores import pool_labels, score_labels, shown_scores
from campaigns.sheets.sight import Sight
from rules.arithmetic import signed
from rules.body import Body
from rules.storage import Saga
from rules.survival.supplies import UNITS
from rules.world import World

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


def differences_between(sight: Sight, before: Saga, after: Saga, changed: Action) -> Differences:
    worlds = (*before.live, *after.live)
    labels = Labels(sight, [cause for world in worlds for cause in causes_of(world)])
    several = max(len(before.live), len(after.live)) > 1
    was = dict(_subjects(sight, before, labels, several))
    labels.assume(changed)
    now = dict(_subjects(sight, after, labels, several))
    found = (
        Difference(_name(sight, key, several), _shifts(was.get(key), now.get(key)))
        for key in was | now
    )
    cast = [who for world in after.live for who in world.bodies]
    killed, spared = after.dead - before.dead, before.dead - after.dead
    return Differences(
        dying=[sight.name(who) for who in cast if who in killed],
        saved=[sight.name(who) for who in cast if who in spared],
        changed=[each for each in found if each.shifts],
    )


def _name(sight: Sight, key: str, several: bool) -> str:
    if key in sight.parties:
        return sight.party_name(key) if several else "Everyone"
    return sight.name(key)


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
    sight: Sight, saga: Saga, labels: Labels, several: bool
) -> Iterator[tuple[str, Facts]]:
    for world in saga.live:
        place = {"With": sight.party_name(world.id)} if several else {}
        for body in world.bodies.values():
            card = character_sheet(sight, world, body, labels)
            yield body.id, _health(sight, card, body) | _ailments(sight, card) | place
        yield world.id, _surroundings(sight, world)


def _health(sight: Sight, card: CharacterSheet, body: Body) -> Facts:
    facts, names = {"Health": card.word}, score_labels(sight.campaign)
    if body.alive:
        facts["Penalty"] = signed(card.penalty or 0)
    if body.alive and card.mental:
        facts["Mental penalty"] = signed(card.mental)
    for pool, label in pool_labels(sight.campaign).items():
        if pool not in names:  # one that is a score too is told as that, below
            facts[f"{label} left"] = str(card.readings[pool])
    if infection := card.readings.get("infection"):
        facts["Infection"] = str(infection)
    if card.doing:
        facts["Circumstances"] = ", ".join(card.doing)
    for score, value in shown_scores(sight.campaign, body.scores).items():
        facts[f"{names[score]} (score)"] = str(value)
    return facts | {"Known to the players": "no" if card.hidden else "yes"}


def _ailments(sight: Sight, card: CharacterSheet) -> Facts:
    facts: Facts = {}
    seen: Counter[str] = Counter()
    for each in card.conditions:
        seen[each.name] += 1
        details = [
            each.severity,
            *(word for word, _ in each.tags),
            say_end(each.course, sight.dates.show),
        ]
        count = f"{each.count} in all, the worst " if each.count > 1 else ""
        name = f"{each.name} ({seen[each.name]})" if seen[each.name] > 1 else each.name
        facts[name] = count + ", ".join(filter(None, details))
    return facts | {f"{mark.name} (permanent)": signed(mark.penalty) for mark in card.marks}


def _surroundings(sight: Sight, world: World) -> Facts:
    facts = {"The clock": sight.dates.show(world.now)}
    if world.routine:
        facts["Routine"] = ", ".join(block.describe() for block in world.routine.blocks)
    for name, stock in world.supplies.stocks.items():
        facts[name.capitalize()] = f"{round(float(stock.left(world.now)), 1):g} {UNITS[name]}"
    return facts
