"""What a correction changes for one viewer, found by comparing before it with after it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q

from campaigns.models import Correction
from campaigns.sheets import characters, journal
from campaigns.sheets.alerts.facts import (
    ConditionNow,
    Corrected,
    Fact,
    HealthNow,
    LineChanged,
    StockNow,
    TimeNow,
)
from campaigns.sheets.alerts.wording import MOST_LINES, say_line
from campaigns.sheets.characters import CharacterSheet
from campaigns.sheets.conditions import ConditionSheet, known_cause
from campaigns.sheets.labels import Labels
from campaigns.sheets.passages import Passage, read_passages
from campaigns.sheets.sight import Sight
from rules.body import Body

# How many of the journal's latest lines are checked for one that the replay has taken back.
_RECENT_LINES = 100


class Picture(NamedTuple):
    """Lines are compared as the viewer reads them, so a change of a secret figure is no change."""

    own: dict[str, Passage]  # what the journal says of the action
    recent: dict[str, Passage]  # and its latest lines, whatever their cause
    standing: dict[tuple[str, str], Fact]  # how things stand


def picture_of(sight: Sight, action: str, before: Picture | None = None) -> Picture:
    """With `before`, it reaches as far back in the journal as that picture did."""
    told, count = journal.entries_for(sight) & Q(struck="", run_length=0), _RECENT_LINES
    if before:
        told &= Q(at__gte=min((each.at for each in before.recent.values()), default=0))
        count *= 2
    own, _ = read_passages(journal.told_by(sight, action), MOST_LINES)
    recent, _ = read_passages(told, count)
    causes = (cause for world in sight.worlds for cause in characters.causes_of(world))
    labels = Labels(sight, [*journal.causes_of(own + recent), *causes])
    return Picture(
        _as_read(sight, own[::-1], labels),
        _as_read(sight, recent, labels),
        dict(_standing(sight, labels)),
    )


def facts_between(
    before: Picture, after: Picture, correction: Correction, *, discreet: bool, requested: bool
) -> list[Fact]:
    """The correction as facts, or none unless it changes what the viewer was told.

    `discreet` is for those from whom the GM has hidden what was struck out. `requested` is for a
    player's request that is approved as of when it was asked: that is expected to change a card.
    """
    action = correction.action.key
    withdrawn = _lines_changed(action, before, after, stands=False)
    added = _lines_changed(action, after, before, stands=True)
    was = before.standing
    changed = {key: fact for key, fact in after.standing.items() if was.get(key, fact) != fact}
    if not (
        withdrawn
        or before.recent.keys() - after.recent.keys()
        or (added and correction.kind != Correction.Kind.BACKDATE)
        or any(not requested or _is_a_turn(was[key], fact) for key, fact in changed.items())
    ):
        return []
    if discreet or not withdrawn:
        # The caption holds the GM's reason, which the journal shows only beside a struck line.
        return [Corrected(), *added, *changed.values()]
    return [Corrected(action, correction.pk), *withdrawn, *added, *changed.values()]


def _as_read(sight: Sight, passages: list[Passage], labels: Labels) -> dict[str, Passage]:
    lines = journal.lines_of(sight, passages, labels)
    return {say_line(sight, line): each for line, each in zip(lines, passages, strict=True)}


def _lines_changed(action: str, has: Picture, lacks: Picture, *, stands: bool) -> list[Fact]:
    return [
        LineChanged(action, passage.event, passage.who, stands)
        for text, passage in has.own.items()
        if passage.event and text not in lacks.own
    ]


def _is_a_turn(was: Fact, now: Fact) -> bool:
    """Whether it is more than a change of degree: someone is down or up, or a stock has run out."""
    if isinstance(was, HealthNow) and isinstance(now, HealthNow):
        return was.state != now.state
    return True


def _standing(sight: Sight, labels: Labels) -> Iterator[tuple[tuple[str, str], Fact]]:
    for world in sight.worlds:
        for name, stock in world.supplies.stocks.items():
            yield (world.id, name), StockNow(world.id, name, stock.empty)
        yield (world.id, "time"), TimeNow(world.id, world.now)
        for card in characters.character_sheets(sight, world, labels):
            yield (card.id, "card"), _health(card, world.bodies[card.id])


def _health(card: CharacterSheet, body: Body) -> HealthNow:
    conditions = [_condition(each, body) for each in card.conditions]
    return HealthNow(card.id, card.state, card.standing, card.penalty, conditions, card.full)


def _condition(sheet: ConditionSheet, body: Body) -> ConditionNow:
    condition = next((each for each in body.conditions if each.id == sheet.id), None)
    now = ConditionNow(sheet.what, known_cause(body, sheet), sheet.severity)
    # The first step of one that is being treated holds the healer's name, and no name is stored.
    course = sheet.course[1:] if condition and condition.healer else sheet.course
    if last := next((step for step in reversed(course) if step.at), None):
        now.end, now.ends_at = last.text, last.at
    return now
