"""What is remembered of each member's forum posts."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from msgspec import to_builtins

from campaigns.models import Membership
from campaigns.services.errors import Stale
from campaigns.services.locking import lock
from campaigns.sheets.posts import Bookmark, post_sheet
from campaigns.sheets.sight import Sight, Viewer


def choose_style(actor: Membership, markup: str, *, full_detail: bool) -> None:
    actor.markup, actor.full_detail = markup, full_detail
    actor.save(update_fields=["markup", "full_detail"])


@transaction.atomic
def note_copy(actor: Membership, party: str, stamp: str) -> None:
    """Remember where the news with this stamp ends, since the page moves on after it is copied."""
    seat = lock(actor, gm_only=False, archived_too=True)
    actor.copies = seat.copies | {party: _end_of_news(seat, party, stamp)}
    actor.save(update_fields=["copies"])


@transaction.atomic
def mark_posted(actor: Membership, party: str, stamp: str) -> None:
    """Mark the news that they copied as posted, or with no copy, the news that has this stamp."""
    seat = lock(actor, gm_only=False, archived_too=True)
    mark = seat.copies.pop(party) if party in seat.copies else _end_of_news(seat, party, stamp)
    if mark is None:
        raise Stale("That has changed since you copied it. Look it over, and copy it again.")
    actor.bookmarks, actor.copies = seat.bookmarks | {party: mark}, seat.copies
    actor.save(update_fields=["bookmarks", "copies"])


def _end_of_news(seat: Membership, party: str, stamp: str) -> Any:
    """A stored bookmark for the present, or None if the news is no longer what has that stamp."""
    if post_sheet(seat, party).stamp != stamp:
        return None
    sight = Sight(Viewer(seat.campaign, party=party))
    now = sight.game_time(sight.world(party))  # when it was last settled depends on secrets
    return to_builtins(Bookmark(now, seat.campaign.log_version, timezone.now()))
