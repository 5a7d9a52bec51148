"""A character's card, for whoever is looking."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec import Struct

from campaigns.sheets.characters.conditions import (
    ConditionSheet,
    UpcomingSheet,
    badges_in_words,
    condition_sheet,
    upcoming_sheets,
)
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.body import Body
from rules.description import LastingHarm, Trend
from rules.parts import State
from rules.party import PartyState
from rules.quantities.arithmetic import signed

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
    """One character's card.

    For anyone but the GM and their own player, it holds only the word and visible wounds.
    """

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
    moves: list[str] = []  # the actions with no target that are called for now
    tags: list[tuple[str, str]] = []  # the gist of the ruleset's own figures, each with its tone
    scars: list[MarkSheet] = []
    treating: TreatmentSheet | None = None
    penalty: int | None = None
    mental: int | None = None
    marks: list[MarkSheet] = []
    readings: dict[str, Any] = {}  # the ruleset's own figures
    limits: dict[str, int] = {}  # and the most that they can be
    outlook: list[UpcomingSheet] = []
    doing: list[str] = []
    remarks: list[str] = []  # the ruleset's own
    sums: list[str] = []  # what makes up each penalty
    cause: str = ""  # what has brought them low, for a status line

    @property
    def treatable(self) -> bool:
        return any("treat" in condition.moves for condition in self.conditions)

    @property
    def present(self) -> list[ConditionSheet]:
        """The conditions that earn a row: not a track at nought, with nothing to do about it."""
        return [each for each in self.conditions if each.moves or each.pain != 0 or each.healable]

    @property
    def troubles(self) -> list[str]:
        """What ails them, by name, the most pressing first. Effects are listed apart."""
        harms = (each for each in self._by_urgency if not each.tone)
        names = [f"{each.name} × {each.count}" if each.count > 1 else each.name for each in harms]
        return list(dict.fromkeys([*names, *(mark.name for mark in self.marks)]))

    @property
    def effects(self) -> list[ConditionSheet]:
        return [each for each in self.conditions if each.tone]

    @property
    def next_step(self) -> tuple[str, UpcomingSheet | None]:
        """What happens next, with its trend: the soonest turn for the worse, if there is one."""
        steps = [(Trend.STEADY.value, step) for step in self.outlook]
        steps += [(each.trend, step) for each in self._by_urgency for step in each.course]
        timed = [(trend, step) for trend, step in steps if step.at is not None]
        worse = [(trend, step) for trend, step in timed if trend == Trend.WORSENING]
        worse.sort(key=lambda each: each[1].at or 0)
        return next(iter(worse or timed), (Trend.STEADY.value, None))

    @property
    def _by_urgency(self) -> list[ConditionSheet]:
        return sorted(self.present, key=lambda c: (c.trend != Trend.WORSENING, c.tiring, c.penalty))

    @property
    def _untroubled(self) -> bool:
        slight = (each.tiring or each.looming for each in self.conditions)
        return self.full and not (self.outlook or self.marks) and all(slight)

    @property
    def bystander(self) -> bool:
        """An NPC who needs no attention, and so no card."""
        if not self.npc:
            return False
        if self.full and self.word in ("fit", "hurt"):
            return self._untroubled
        return self.word == "dead" or (self.word == "fit" and not self.conditions)


def causes_on_cards(party_state: PartyState) -> Iterator[str]:
    """The actions whose labels this party's cards need."""
    for body in party_state.bodies.values():
        for part in body.parts:
            yield from part.causes()


def character_sheets(
    visibility: Visibility, party_state: PartyState, labels: Labels
) -> list[CharacterSheet]:
    return [
        character_sheet(visibility, party_state, body, labels)
        for body in listed_bodies(visibility, party_state)
    ]


def listed_bodies(visibility: Visibility, party_state: PartyState) -> list[Body]:
    """List those who have a card."""
    everyone = visibility.campaign.open_party
    return [
        body
        for body in visibility.bodies(party_state)
        if everyone
        or body.scores.foe
        or visibility.knows_fully(body.id)
        or body.id in visibility.disclosed
    ]


def character_sheet(
    visibility: Visibility, party_state: PartyState, body: Body, labels: Labels
) -> CharacterSheet:
    described = visibility.describe(party_state, body)
    full = described.in_full
    sheet = CharacterSheet(
        id=body.id,
        name=visibility.name(body.id),
        state=body.state,
        word=word_for(body),
        standing=standing_of(body),
        npc=body.scores.npc,
        conditions=[
            condition_sheet(visibility, each, labels, full=full) for each in described.ailments
        ],
    )
    if not full:
        return sheet
    sheet.full, sheet.own, sheet.hidden = True, body.id in visibility.own, body.scores.hidden
    known = body.known_to(described.audience)
    sheet.penalty, sheet.mental = known.penalty(), known.penalty(mental=True)
    sheet.marks = [_mark_sheet(each, labels) for each in described.marks]
    sheet.scars = [_mark_sheet(each, labels) for each in described.scars]
    sheet.limits = body.limits
    sheet.readings = described.readings | {
        name: [_mark_sheet(each, labels).name for each in harms]
        for name, harms in described.named.items()
    }
    sheet.worsening = any(c.trend == Trend.WORSENING and not c.looming for c in sheet.conditions)
    sheet.moves, sheet.tags = described.moves, badges_in_words(visibility, described.badges)
    sheet.outlook = upcoming_sheets(visibility, described.outlook)
    sheet.doing = [visibility.say(each) for each in described.circumstances]
    sheet.remarks = [visibility.say(each) for each in described.remarks]
    if described.treating and described.treating[0] not in visibility.hidden:
        patient, target = described.treating
        sheet.treating = TreatmentSheet(patient, visibility.name(patient), target)
    sheet.sums = _sums(sheet) if body.alive else []
    return sheet


def word_for(body: Body) -> str:
    """Fit, hurt, badly hurt, down or dead."""
    if body.state is not State.UP:
        return body.state
    burden, lost = body.shown_burden, body.share_lost
    if burden >= BADLY_HURT_PENALTY or (lost and lost >= BADLY_HURT_SHARE):
        return "badly hurt"
    return "hurt" if burden or lost or body.ails else "fit"


def standing_of(body: Body) -> str:
    """The word for people to read. After a day's march all count as hurt, which hides who is."""
    word, harmed = word_for(body), body.shown_burden > body.weariness or body.missing or body.ails
    return word if harmed else _FATIGUE_WORDS.get(word, word)


def _mark_sheet(harm: LastingHarm, labels: Labels) -> MarkSheet:
    name = labels.harm(harm.what, harm.cause, diagnosed=harm.diagnosed)
    return MarkSheet(harm.id, name, harm.penalty, harm.mental, harm.feats)


def _sums(sheet: CharacterSheet) -> list[str]:
    """Show how the card's penalties add up.

    Nothing if the card's one figure comes from one condition: that speaks for itself.
    """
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
