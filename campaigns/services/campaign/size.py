"""How much a campaign has stored, and the limit on it."""

from collections.abc import Iterable

from django.conf import settings
from msgspec import json

from campaigns.models import Action, Campaign, JournalEntry
from campaigns.services.errors import Refusal

_ROW_BYTES = 200  # a row's other columns, and its place in the indexes


def is_full(campaign: Campaign) -> bool:
    return campaign.size >= settings.CAMPAIGN_MEGABYTES * 1_000_000


def check_room(campaign: Campaign) -> None:
    if is_full(campaign):
        raise Refusal(
            f"This campaign has reached the {settings.CAMPAIGN_MEGABYTES:,} MB that one may store. "
            "Nothing is lost, and it can still be read. Undo a skip, or ask the site's owner to "
            "raise the limit."
        )


def size_of_actions(actions: Iterable[Action]) -> int:
    texts = (json.encode([each.steps, each.rolls, each.note, each.lore]) for each in actions)
    return size_of_lengths(map(len, texts))


def size_of_entries(entries: Iterable[JournalEntry]) -> int:
    return size_of_lengths(len(each.event) + len(each.run) for each in entries)


def size_of_lengths(lengths: Iterable[int]) -> int:
    """The size of rows whose texts are this long."""
    return sum(_ROW_BYTES + length for length in lengths)
