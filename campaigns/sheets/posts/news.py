"""Text to paste into a forum post. It is never drawn through a GM's visibility."""

from django.db.models import Q
from msgspec import Struct, convert

from campaigns.models import Correction, Membership
from campaigns.sheets.characters.cards import causes_on_cards, character_sheets
from campaigns.sheets.journal.lines import ROUTINE, Line, causes_in_lines, entries_for, lines_of
from campaigns.sheets.journal.passages import Passage, read_passages
from campaigns.sheets.labels import Labels
from campaigns.sheets.posts.bookmarks import Bookmark
from campaigns.sheets.posts.markup import DIALECTS, Dialect
from campaigns.sheets.posts.status_lines import status_line
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.visibility import Viewer, Visibility
from rules.events import Kind
from rules.party import PartyState

MOST_NEWS = 30


class PostSheet(Struct):
    statuses: dict[str, str]  # by character
    own: list[str]
    table: str
    news: str
    stamp: str  # of the news
    marked: bool


def post_sheet(member: Membership, party: str) -> PostSheet:
    """What the whole party may know; with the member's `full_detail`, all of their own as well."""
    campaign, dialect = member.campaign, DIALECTS[member.markup]
    visibility = Visibility(
        Viewer(campaign, member=member.pk if member.full_detail else None, party=party)
    )
    party_state = visibility.party_state(party)
    stored = member.bookmarks.get(party)
    passages, more = _news(visibility, party_state, stored and convert(stored, Bookmark))
    labels = Labels(visibility, [*causes_on_cards(party_state), *causes_in_lines(passages)])
    cards = character_sheets(visibility, party_state, labels)
    statuses = {card.id: status_line(card, campaign, dialect) for card in cards}
    friends = (card for card in cards if not party_state.bodies[card.id].scores.foe)
    rows = [statuses[card.id] for card in friends if not card.bystander]
    when = visibility.dates.show_briefly(visibility.game_time(party_state))
    title = f"{visibility.party_name(party_state.id)}, {when}"
    told = [
        _told(visibility, line, dialect) for line in lines_of(visibility, passages[::-1], labels)
    ]
    heading = f"Since my last post (the latest {MOST_NEWS})" if more else "Since my last post"
    return PostSheet(
        statuses=statuses,
        own=[
            body.id
            for body in visibility.bodies(party_state)
            if visibility.cast[body.id].player == member.pk
        ],
        table=dialect.listing(title, rows) if rows else "",
        news=dialect.listing(heading, told) if told else "",
        stamp=stamp_of(told),
        marked=bool(stored),
    )


def _news(
    visibility: Visibility, party_state: PartyState, mark: Bookmark | None
) -> tuple[list[Passage], bool]:
    entries = entries_for(visibility, party_state) & ~Q(kind__in=[ROUTINE, Kind.NOTE])
    entries &= _since(visibility, party_state, mark) if mark else Q(struck="")
    return read_passages(entries, MOST_NEWS)


def _since(visibility: Visibility, party_state: PartyState, mark: Bookmark) -> Q:
    """What is new, however far back it was dated, and what was told but has been corrected."""
    corrections = Correction.objects.filter(
        action__campaign=visibility.campaign,
        made_at__gt=mark.made_at,
        action__entry__lte=mark.entry,
    )
    undone_skips = corrections.filter(
        kind=Correction.Kind.UNDO,
        action__do="skip",
        action__party=party_state.id,
        action__undone=True,
    )
    starts = (steps[0]["since"] for steps in undone_skips.values_list("action__steps", flat=True))
    new = Q(at__gt=min([mark.at, *starts])) | Q(entry__gt=mark.entry)
    return (new & Q(struck="")) | Q(action__in=corrections.values("action__key"))


def _told(visibility: Visibility, line: Line, dialect: Dialect) -> str:
    who = f"{dialect.strong(', '.join(line.names))}: " if line.names else ""
    text = f"{line.text} ({line.struck})" if line.struck else line.text
    return f"{dialect.text(visibility.dates.show_briefly(line.at))} · {who}{dialect.text(text)}"
