"""What is remembered of each member's forum posts."""

from typing import Any

from django.db import transaction
from msgspec import to_builtins

from campaigns.models import Membership
from campaigns.services.errors import Stale
from campaigns.services.locking import lock
from campaigns.sheets.posts.news import post_summary


def choose_style(member: Membership, markup: str, *, full_detail: bool) -> None:
    member.markup, member.full_detail = markup, full_detail
    member.save(update_fields=["markup", "full_detail"])


@transaction.atomic
def note_copy(member: Membership, party: str, stamp: str) -> None:
    """Remember where the news with this stamp ends, since the page moves on after it is copied."""
    current = lock(member, gm_only=False, archived_too=True)
    member.copies = current.copies | {party: _end_of_news(current, party, stamp)}
    member.save(update_fields=["copies"])


@transaction.atomic
def mark_posted(member: Membership, party: str, stamp: str) -> None:
    """Mark the news that they copied as posted, or with no copy, the news that has this stamp."""
    current = lock(member, gm_only=False, archived_too=True)
    mark = (
        current.copies.pop(party)
        if party in current.copies
        else _end_of_news(current, party, stamp)
    )
    if mark is None:
        raise Stale("That has changed since you copied it. Look it over, and copy it again.")
    if previous := current.bookmarks.get(party):
        mark["previous"] = previous | {"previous": None}
    member.bookmarks, member.copies = current.bookmarks | {party: mark}, current.copies
    member.save(update_fields=["bookmarks", "copies"])


@transaction.atomic
def bring_back(member: Membership, party: str) -> None:
    """Have the news begin where it did before their last post, in case that never arrived."""
    bookmarks = lock(member, gm_only=False, archived_too=True).bookmarks
    if previous := bookmarks.pop(party, {}).get("previous"):
        bookmarks[party] = previous
    member.bookmarks = bookmarks
    member.save(update_fields=["bookmarks"])


def _end_of_news(member: Membership, party: str, stamp: str) -> Any:
    """A stored bookmark for the present, or None if the news is no longer what has that stamp."""
    summary = post_summary(member, party, member.full_detail)
    return to_builtins(summary.end) if summary.sheet.stamp == stamp else None
