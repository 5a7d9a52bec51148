"""What a correction changes for one viewer, found by comparing before it with after it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q

from campaigns.models import Correction
from campaigns.sheets.alerts.facts import (
    AlertFact,
    ConditionNow,
    Corrected,
    HealthNow,
    LineChanged,
    StockNow,
    TimeNow,
)
from campaigns.sheets.alerts.wording import MOST_LINES, say_line
from campaigns.sheets.characters.cards import CharacterSheet, causes_on_cards, character_sheets
from campaigns.sheets.journal.lines import causes_in_lines, entries_for, lines_of, told_by
from campaigns.sheets.journal.passages import Passage, read_passages
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.common.supplies import Supplies
from rules.description import Description

# How many of the journal's latest lines are checked for one that the replay has taken back.
_RECENT_LINES = 100


class Picture(NamedTuple):
    """Lines are compared as the viewer reads them, so a change of a secret figure is no change."""

    own: dict[str, Passage]  # what the journal says of the action
    recent: dict[str, Passage]  # and its latest lines, whatever their cause
    standing: dict[tuple[str, str], AlertFact]  # how things stand


def picture_of(visibility: Visibility, action: str, before: Picture | None = None) -> Picture:
    """Take a picture of what a viewer knows, to compare after a correction.

    With `before`, it reaches as far back in the journal as that picture did.
    """
    told, count = entries_for(visibility) & Q(struck="", run_length=0), _RECENT_LINES
    if before:
        told &= Q(at__gte=min((each.at for each in before.recent.values()), default=0))
        count *= 2
    own, _ = read_passages(told_by(visibility, action), MOST_LINES)
    recent, _ = read_passages(told, count)
    causes = (
        cause for party_state in visibility.party_states for cause in causes_on_cards(party_state)
    )
    labels = Labels(visibility, [*causes_in_lines(own + recent), *causes])
    return Picture(
        _as_read(visibility, own[::-1], labels),
        _as_read(visibility, recent, labels),
        dict(_standing(visibility, labels)),
    )


def facts_between(
    before: Picture, after: Picture, correction: Correction, *, discreet: bool, requested: bool
) -> list[AlertFact]:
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


def _as_read(visibility: Visibility, passages: list[Passage], labels: Labels) -> dict[str, Passage]:
    lines = lines_of(visibility, passages, labels)
    return {say_line(visibility, line): each for line, each in zip(lines, passages, strict=True)}


def _lines_changed(action: str, has: Picture, lacks: Picture, *, stands: bool) -> list[AlertFact]:
    return [
        LineChanged(action, passage.event, passage.who, stands)
        for text, passage in has.own.items()
        if passage.event and text not in lacks.own
    ]


def _is_a_turn(was: AlertFact, now: AlertFact) -> bool:
    """Whether it is more than a change of degree: someone is down or up, or a stock has run out."""
    if isinstance(was, HealthNow) and isinstance(now, HealthNow):
        return was.state != now.state
    return True


def _standing(
    visibility: Visibility, labels: Labels
) -> Iterator[tuple[tuple[str, str], AlertFact]]:
    for party_state in visibility.party_states:
        for name, stock in Supplies.of(party_state).stocks.items():
            yield (party_state.id, name), StockNow(party_state.id, name, stock.empty)
        yield (party_state.id, "time"), TimeNow(party_state.id, party_state.now)
        for card in character_sheets(visibility, party_state, labels):
            described = visibility.describe(party_state, party_state.bodies[card.id])
            yield (card.id, "card"), _health(card, described)


def _health(card: CharacterSheet, described: Description) -> HealthNow:
    conditions = []
    for sheet, ailment in zip(card.conditions, described.ailments, strict=True):
        last = next((each for each in reversed(ailment.course) if each.at), None)
        conditions.append(ConditionNow(sheet.what, sheet.cause, ailment.severity, last))
    return HealthNow(card.id, card.state, card.standing, card.penalty, conditions, card.full)
