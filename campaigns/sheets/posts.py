"""Text to paste into a forum post. It is never drawn through a GM's sight."""

from datetime import datetime

from django.db.models import Q
from msgspec import Struct, convert

from campaigns.models import Correction, Membership
from campaigns.sheets import journal
from campaigns.sheets.characters import causes_of, character_sheets
from campaigns.sheets.journal import Line
from campaigns.sheets.labels import Labels
from campaigns.sheets.markup import DIALECTS, Dialect
from campaigns.sheets.passages import Passage, read_passages
from campaigns.sheets.sight import Sight, Viewer
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.status import status_line
from rules.events import Kind
from rules.world import World

MOST_NEWS = 30


class Bookmark(Struct):
    """Where a post left off. It stays on the server: `entry` counts hidden actions too."""

    at: int
    entry: int
    made_at: datetime


class PostSheet(Struct):
    statuses: dict[str, str]  # by character
    own: list[str]
    table: str
    news: str
    stamp: str  # of the news
    marked: bool


def post_sheet(seat: Membership, party: str) -> PostSheet:
    """What the whole party may know; with the seat's `full_detail`, all of their own as well."""
    campaign, dialect = seat.campaign, DIALECTS[seat.markup]
    sight = Sight(Viewer(campaign, seat=seat.pk if seat.full_detail else None, party=party))
    world = sight.world(party)
    stored = seat.bookmarks.get(party)
    passages, more = _news(sight, world, stored and convert(stored, Bookmark))
    labels = Labels(sight, [*causes_of(world), *journal.causes_of(passages)])
    cards = character_sheets(sight, world, labels)
    statuses = {card.id: status_line(card, campaign, dialect) for card in cards}
    rows = [statuses[card.id] for card in cards if not card.bystander]
    title = f"{sight.party_name(world.id)}, {sight.dates.show_briefly(sight.game_time(world))}"
    told = [_told(sight, line, dialect) for line in journal.lines_of(sight, passages[::-1], labels)]
    heading = f"Since my last post (the latest {MOST_NEWS})" if more else "Since my last post"
    return PostSheet(
        statuses=statuses,
        own=[body.id for body in sight.bodies(world) if sight.cast[body.id].player == seat.pk],
        table=dialect.listing(title, rows) if rows else "",
        news=dialect.listing(heading, told) if told else "",
        stamp=stamp_of(told),
        marked=bool(stored),
    )


def _news(sight: Sight, world: World, mark: Bookmark | None) -> tuple[list[Passage], bool]:
    entries = journal.entries_for(sight, world) & ~Q(kind__in=[journal.ROUTINE, Kind.NOTE])
    entries &= _since(sight, world, mark) if mark else Q(struck="")
    return read_passages(entries, MOST_NEWS)


def _since(sight: Sight, world: World, mark: Bookmark) -> Q:
    """What is new, however far back it was dated, and what was told but has been corrected."""
    corrections = Correction.objects.filter(
        action__campaign=sight.campaign, made_at__gt=mark.made_at, action__entry__lte=mark.entry
    )
    undone_skips = corrections.filter(
        kind=Correction.Kind.UNDO, action__do="skip", action__party=world.id, action__undone=True
    )
    starts = (steps[0]["since"] for steps in undone_skips.values_list("action__steps", flat=True))
    new = Q(at__gt=min([mark.at, *starts])) | Q(entry__gt=mark.entry)
    return (new & Q(struck="")) | Q(action__in=corrections.values("action__key"))


def _told(sight: Sight, line: Line, dialect: Dialect) -> str:
    who = f"{dialect.strong(', '.join(line.names))}: " if line.names else ""
    text = f"{line.text} ({line.struck})" if line.struck else line.text
    return f"{dialect.text(sight.dates.show_briefly(line.at))} · {who}{dialect.text(text)}"
