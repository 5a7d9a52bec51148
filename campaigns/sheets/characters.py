"""A character's card, for whoever is looking."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec import Struct

from campaigns.sheets.conditions import ConditionSheet, condition_sheets, visible_wounds
from campaigns.sheets.course import WORSENING, Step, coming
from campaigns.sheets.labels import Labels
from campaigns.sheets.sight import Sight
from rules.arithmetic import signed
from rules.body import Body
from rules.pain.orders import DUTIES
from rules.parts import State
from rules.survival.routine import ACTIVITIES
from rules.world import World

BADLY_HURT_PENALTY = 4
BADLY_HURT_SHARE = Fraction(1, 2)
_FATIGUE_WORDS = {"hurt": "tired", "badly hurt": "exhausted"}
_PHYSICAL = "physical feats"


class MarkSheet(Struct):
    id: str
    name: str
    penalty: int
    mental: bool
    feats: str


class TreatmentSheet(Struct):
    """One that a character is giving."""

    patient: str
    patient_name: str
    target: str


class CharacterSheet(Struct):
    """For anyone but the GM and their own player, it holds only the word and visible wounds."""

    id: str
    name: str
    state: str
    word: str  # fit, hurt, badly hurt, down or dead
    standing: str  # the same for people to read, with tired and exhausted besides
    npc: bool
    conditions: list[ConditionSheet]
    full: bool = False
    own: bool = False
    hidden: bool = False
    worsening: bool = False
    curable: bool = False  # of an infection that is no condition
    treating: TreatmentSheet | None = None
    penalty: int | None = None
    mental: int | None = None
    marks: list[MarkSheet] = []
    readings: dict[str, Any] = {}  # the ruleset's own figures
    limits: dict[str, int] = {}  # and the most that they can be
    outlook: list[Step] = []
    doing: list[str] = []
    remarks: list[str] = []  # the ruleset's own
    sums: list[str] = []  # what makes up each penalty

    @property
    def treatable(self) -> bool:
        return any("treat" in condition.moves for condition in self.conditions)

    @property
    def _untroubled(self) -> bool:
        slight = (each.what == "fatigue" or each.looming for each in self.conditions)
        return self.full and not (self.outlook or self.marks) and all(slight)

    @property
    def bystander(self) -> bool:
        """An NPC who needs no attention, and so no card."""
        if not self.npc:
            return False
        if self.full and self.word in ("fit", "hurt"):
            return self._untroubled
        return self.word == "dead" or (self.word == "fit" and not self.conditions)


def causes_of(world: World) -> Iterator[str]:
    """The actions whose labels this party's cards need."""
    for body in world.bodies.values():
        yield from [each.cause for each in body.conditions]
        yield from [each.cause for each in body.marks]
        yield from [each.id for each in body.injuries.losses()]
        yield from [each.id for each in body.injuries.needing_care()]
        yield from body.injuries.scarred_by()


def character_sheets(sight: Sight, world: World, labels: Labels) -> list[CharacterSheet]:
    return [character_sheet(sight, world, body, labels) for body in listed_bodies(sight, world)]


def listed_bodies(sight: Sight, world: World) -> list[Body]:
    """Those who have a card."""
    everyone = sight.campaign.open_party
    return [body for body in sight.bodies(world) if everyone or sight.knows_fully(body.id)]


def character_sheet(sight: Sight, world: World, body: Body, labels: Labels) -> CharacterSheet:
    scores = body.scores
    sheet = CharacterSheet(
        id=body.id,
        name=sight.name(body.id),
        state=body.state,
        word=word_for(body),
        standing=standing_of(body),
        npc=scores.npc,
        conditions=[],
    )
    if not sight.knows_fully(body.id):
        sheet.conditions = visible_wounds(body, labels) if body.alive else []
        return sheet
    sheet.full, sheet.own, sheet.hidden = True, body.id in sight.own, scores.hidden
    sheet.penalty, sheet.mental = body.penalty(), body.penalty(mental=True)
    sheet.readings, sheet.limits = body.injuries.readings(scores), body.injuries.limits(scores)
    if "scars" in sheet.readings:
        sheet.readings["scars"] = [labels.harm("wound", each) for each in sheet.readings["scars"]]
    for mark in body.marks:
        name = labels.harm(mark.what, mark.cause, diagnosed=mark.diagnosed)
        sheet.marks.append(MarkSheet(mark.id, name, -mark.penalty, mark.mental, mark.feats))
    if body.alive:
        sheet.conditions = condition_sheets(sight, world, body, labels)
        sheet.worsening = any(c.trend == WORSENING and not c.looming for c in sheet.conditions)
        sheet.curable = body.injuries.infected
        sheet.treating = _treating(sight, world, body)
        sheet.outlook = _outlook(sight, world, body)
        sheet.doing = list(_circumstances(body))
        sheet.remarks, sheet.sums = body.injuries.remarks(body.state), _sums(sheet)
    return sheet


def word_for(body: Body) -> str:
    if body.state is not State.UP:
        return body.state
    pains = [each.penalty for each in body.conditions if each.begun]
    burden = sum(pains) + sum([track.penalty for track in body.tracks])
    lost = body.injuries.share_lost(body.scores)
    if burden >= BADLY_HURT_PENALTY or (lost and lost >= BADLY_HURT_SHARE):
        return "badly hurt"
    return "hurt" if pains or burden or lost else "fit"


def standing_of(body: Body) -> str:
    """After a day's march everyone counts as hurt, which would hide those who are."""
    word = word_for(body)
    pained = any(track.penalty for track in body.tracks if track is not body.fatigue)
    ailing = any(each.begun for each in body.conditions)
    if pained or ailing or body.injuries.share_lost(body.scores):
        return word
    return _FATIGUE_WORDS.get(word, word)


def _treating(sight: Sight, world: World, body: Body) -> TreatmentSheet | None:
    for each in world.treatments:
        if each.healer == body.id and each.patient not in sight.hidden:
            return TreatmentSheet(each.patient, sight.name(each.patient), each.target)
    return None


def _sums(sheet: CharacterSheet) -> list[str]:
    """Nothing if the card's one figure comes from one condition: that speaks for itself."""
    parts = defaultdict(list)
    burdens: list[ConditionSheet | MarkSheet] = [*sheet.conditions, *sheet.marks]
    for each in burdens:
        if each.penalty:
            parts[each.feats or ("mental feats" if each.mental else _PHYSICAL)].append(each)
    if len(parts) == 1 and len(parts.get(_PHYSICAL, ())) == 1:
        return []
    return [
        f"{signed(sum([each.penalty for each in alike]))} to {feats}: "
        + ", ".join([f"{each.name} {signed(each.penalty)}" for each in alike])
        for feats, alike in parts.items()
    ]


def _outlook(sight: Sight, world: World, body: Body) -> list[Step]:
    steps = body.injuries.outlook(world.rules)
    for treatment in world.treatments:
        if treatment.healer == body.id and treatment.patient != body.id:
            steps.append((f"done treating {sight.name(treatment.patient)}", treatment.ends))
    return coming(*steps)


def _circumstances(body: Body) -> Iterator[str]:
    """Only what is out of the ordinary."""
    scores = body.scores
    if scores.exertion != "rest":
        yield ACTIVITIES[scores.exertion]
    for name, share in (("food", scores.food), ("water", scores.water)):
        if share < 1:
            yield f"{share:.0%} {name}" if share else f"no {name}"
    if scores.workload != "active":
        yield "hard work" if scores.workload == "hard" else "light needs"
    if scores.climate != "mild":
        yield f"{scores.climate} climate"
    for exposure in body.exposures:
        yield f"exposed to {exposure.type} (strength {exposure.strength})"
    if scores.isolated:
        yield "isolated"
    if scores.excused:
        yield "excused from the routine"
    if body.order:
        yield DUTIES[body.order.tends]
        if body.order.washes:
            yield "cleans and dresses wounds"
