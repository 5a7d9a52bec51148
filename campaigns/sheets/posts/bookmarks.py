"""Where a reader left off, and the journal since then."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Any, Self

from django.db.models import Q
from msgspec import Struct, convert

from campaigns.models import Correction
from campaigns.sheets.characters.cards import CharacterSheet
from campaigns.sheets.characters.conditions import ConditionSheet
from campaigns.sheets.visibility import Visibility
from rules.party import PartyState

PENALTY = "penalty"


class NotedHealth(Struct, omit_defaults=True):
    """A card as a reader last saw it. With it, the routine events since need not be read."""

    standing: str
    full: bool = False
    figures: dict[str, int] = {}  # the penalty, and each pool of points
    conditions: dict[str, int] = {}  # how bad each was, by `key_of`

    @classmethod
    def of(cls, card: CharacterSheet) -> Self:
        figures = {pool: card.readings[pool] for pool in card.limits}
        figures |= {} if card.penalty is None else {PENALTY: card.penalty}
        weights: Counter[str] = Counter()
        for each in noteworthy(card):
            weights[key_of(each)] += each.points or -each.penalty or each.pain or 0
        return cls(card.standing, card.full, figures, dict(weights))


class Bookmark(Struct):
    """Where a summary left off. It stays on the server: `entry` counts hidden actions too."""

    at: int
    entry: int
    made_at: datetime
    health: dict[str, NotedHealth] = {}  # by character
    previous: "Bookmark | None" = None  # of a post, so that it can be brought back


def key_of(condition: ConditionSheet) -> str:
    return f"{condition.what}/{condition.cause}"


def noteworthy(card: CharacterSheet) -> list[ConditionSheet]:
    """List the conditions that are news. Tiredness comes and goes every day."""
    return [each for each in card.present if not (each.tiring or each.looming)]


def bookmark_here(
    visibility: Visibility, party_state: PartyState, cards: Iterable[CharacterSheet]
) -> Bookmark:
    now = visibility.game_time(party_state)  # when it was last settled depends on secrets
    health = {card.id: NotedHealth.of(card) for card in cards}
    return Bookmark(now, visibility.campaign.log_version, visibility.real_now, health)


def load_bookmark(stored: Any) -> Bookmark | None:
    return convert(stored, Bookmark) if stored else None


def entries_since(visibility: Visibility, party_state: PartyState, mark: Bookmark | None) -> Q:
    """Match what is new, however far back it was dated, and what was told but is corrected."""
    if mark is None:
        return Q(struck="")
    corrections = Correction.objects.filter(
        action__campaign=visibility.campaign,
        made_at__gt=mark.made_at,
        action__entry__lte=mark.entry,
    )
    corrected, since = [], mark.at
    for correction in corrections.prefetch_related("action"):
        action = correction.action
        corrected.append(action.key)
        undone = correction.kind == Correction.Kind.UNDO and action.undone
        if undone and action.do == "skip" and action.party == party_state.id:
            since = min(since, action.steps[0]["since"])
    new = (Q(at__gt=since) | Q(entry__gt=mark.entry)) & Q(struck="")
    return new | Q(action__in=corrected) if corrected else new
