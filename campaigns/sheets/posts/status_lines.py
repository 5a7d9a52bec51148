"""A character's card as one line of a forum post."""

from collections.abc import Iterator

from campaigns.models import Campaign
from campaigns.sheets.characters.cards import CharacterSheet
from campaigns.sheets.characters.conditions import ConditionSheet
from campaigns.sheets.characters.scores import pool_labels
from campaigns.sheets.posts.markup import Dialect
from rules.arithmetic import plain, signed
from rules.parts import State


def status_line(card: CharacterSheet, campaign: Campaign, dialect: Dialect) -> str:
    """Sum a card up in one line.

    It says no more than the card, which holds only what its viewer may know.
    """
    parts = [card.word] if card.state == State.DEAD else _parts(card, campaign)
    return f"{dialect.strong(card.name)}: {dialect.text(' · '.join(parts))}"


def _parts(card: CharacterSheet, campaign: Campaign) -> Iterator[str]:
    yield card.standing
    if card.penalty:
        yield f"penalty {signed(card.penalty)}"
    if card.mental:
        yield f"mental {signed(card.mental)}"
    yield from _readings(card, campaign)
    yield from map(_condition, card.conditions)
    yield from (f"{mark.name} (permanent)" for mark in card.marks)


def _readings(card: CharacterSheet, campaign: Campaign) -> Iterator[str]:
    names = pool_labels(campaign)
    for pool, most in card.limits.items():
        yield f"{names[pool]} {plain(card.readings[pool])}/{most}"
    yield from (word for word, _ in card.tags)


def _condition(condition: ConditionSheet) -> str:
    name = f"{condition.name} × {condition.count}" if condition.count > 1 else condition.name
    details = ", ".join(filter(None, [condition.severity, *(word for word, _ in condition.tags)]))
    return f"{name} ({details})" if details else name
