"""What is remembered of each member's forum posts."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from msgspec import to_builtins

from campaigns.models import Membership
from campaigns.services.errors import Stale
from campaigns.services.locking import lock
from campaigns.sheets.posts.bookmarks import Bookmark
from campaigns.sheets.posts.news import post_sheet
from campaigns.sheets.visibility import Viewer, Visibility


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
    member.bookmarks, member.copies = current.bookmarks | {party: mark}, current.copies
    member.save(update_fields=["bookmarks", "copies"])


def _end_of_news(member: Membership, party: str, stamp: str) -> Any:
    """A stored bookmark for the present, or None if the news is no longer what has that stamp."""
    if post_sheet(member, party).stamp != stamp:
        return None
    visibility = Visibility(Viewer(member.campaign, party=party))
    now = visibility.game_time(
        visibility.party_state(party)
    )  # when it was last settled depends on secrets
    return to_builtins(Bookmark(now, member.campaign.log_version, timezone.now()))
