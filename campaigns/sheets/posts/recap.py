"""The board's "Since you last looked"."""

from datetime import timedelta

from msgspec import Struct, convert

from campaigns.models import Membership
from campaigns.sheets.posts.bookmarks import Bookmark
from campaigns.sheets.posts.summary import Summary
from campaigns.sheets.posts.texts import SummaryLine, summary_lines
from campaigns.sheets.visibility import Visibility
from rules.party import PartyState
from rules.quantities.durations import HOUR

VISIT_ENDS_AFTER = timedelta(minutes=30)


class Looks(Struct):
    """What a member has seen of one party."""

    since: Bookmark  # before this visit
    seen: Bookmark  # by its latest page
    stamp: str = ""  # of the news on that page


class RecapSheet(Struct):
    since: int
    lines: list[SummaryLine]


def looks_of(member: Membership, party: str) -> Looks | None:
    stored = member.looks.get(party)
    return convert(stored, Looks) if stored else None


def news_for(
    member: Membership, visibility: Visibility, party_state: PartyState, since: Bookmark
) -> Summary:
    """Read what has happened since, but for a GM's own entries."""
    return Summary(visibility, party_state, since, member.user_id if member.is_gm else None)


def recap_sheet(summary: Summary) -> RecapSheet | None:
    """Give the news, if there is any. A GM gets none until an hour of game time has passed."""
    sheet, visibility = summary.sheet, summary.visibility
    if not sheet or (visibility.is_gm and sheet.now - sheet.since < HOUR):
        return None
    return RecapSheet(sheet.since, list(summary_lines(sheet, visibility.dates)))


def recap_for(
    member: Membership, visibility: Visibility, party_state: PartyState
) -> RecapSheet | None:
    looks = looks_of(member, party_state.id)
    return recap_sheet(news_for(member, visibility, party_state, looks.since)) if looks else None
