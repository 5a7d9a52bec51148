"""What is remembered of each member's visits, for "Since you last looked"."""

from datetime import timedelta

from msgspec import to_builtins

from campaigns.models import Membership
from campaigns.services.site import disk
from campaigns.sheets.posts.recap import (
    VISIT_ENDS_AFTER,
    Looks,
    RecapSheet,
    looks_of,
    news_for,
    recap_sheet,
)
from campaigns.sheets.posts.summary import present
from campaigns.sheets.visibility import Visibility
from rules.party import PartyState

_NOTED_EVERY = timedelta(minutes=5)  # while there is nothing new


def note_look(
    member: Membership, visibility: Visibility, party_state: PartyState
) -> RecapSheet | None:
    """Record that they have opened the board, and give what is new since their last visit."""
    if not (looks := looks_of(member, party_state.id)):
        catch_up(member, visibility, party_state)
        return None
    away = visibility.real_now - looks.seen.made_at
    since = looks.seen if away > VISIT_ENDS_AFTER else looks.since
    summary = news_for(member, visibility, party_state, since)
    if away > _NOTED_EVERY or summary.sheet.stamp != looks.stamp:
        _store(member, party_state.id, Looks(since, summary.end, summary.sheet.stamp))
    return recap_sheet(summary)


def catch_up(member: Membership, visibility: Visibility, party_state: PartyState) -> None:
    """Take all that has happened as seen."""
    mark = present(visibility, party_state)
    _store(member, party_state.id, Looks(mark, mark))


def _store(member: Membership, party: str, looks: Looks) -> None:
    member.looks = member.looks | {party: to_builtins(looks)}
    with disk.unless_full():
        Membership.objects.filter(pk=member.pk).update(looks=member.looks)
