"""Text to paste into a forum post. It is never drawn through a GM's visibility."""

from msgspec import Struct

from campaigns.models import Markup, Membership
from campaigns.sheets.posts.bookmarks import load_bookmark
from campaigns.sheets.posts.markup import DIALECTS, in_parts
from campaigns.sheets.posts.status_lines import status_line
from campaigns.sheets.posts.summary import Summary
from campaigns.sheets.posts.texts import party_status_text, summary_text
from campaigns.sheets.visibility import Viewer, Visibility

# The names of three of the texts. No character has such a key.
NEWS, PARTY, ROUND = "the news", "the party", "the round"


class PostSheet(Struct):
    statuses: dict[str, str]  # by character
    own: list[str]
    table: str
    news: str
    stamp: str  # of the news
    marked: bool
    markup: str

    def parts(self, text: str) -> list[str]:
        """Cut Markdown to the size that Discord takes."""
        return in_parts(text) if self.markup == Markup.MARKDOWN else [text]


def post_sheet(member: Membership, party: str) -> PostSheet:
    """Give a member's texts, in their markup and with the detail that they have chosen."""
    return _sheet(member, post_summary(member, party, member.full_detail), member.markup)


def shared_post_sheet(member: Membership, party: str) -> PostSheet:
    """Give them as Discord gets them: in Markdown, with only what the whole party may know."""
    return _sheet(member, post_summary(member, party, full_detail=False), Markup.MARKDOWN)


def post_summary(member: Membership, party: str, full_detail: bool) -> Summary:
    """Full detail is all of a player's own characters, or for a GM, of everyone's."""
    viewer = Viewer(member.campaign, member=member.pk if full_detail else None, party=party)
    visibility = Visibility(viewer).disclosing(everything=full_detail and member.is_gm)
    since = load_bookmark(member.bookmarks.get(party))
    return Summary(visibility, visibility.party_state(party), since)


def _sheet(member: Membership, summary: Summary, markup: str) -> PostSheet:
    visibility, party_state = summary.visibility, summary.party_state
    campaign, dialect = member.campaign, DIALECTS[markup]
    table = party_status_text(visibility, party_state, dialect, summary.labels)
    return PostSheet(
        statuses={card.id: status_line(card, campaign, dialect) for card in summary.cards},
        own=[
            body.id
            for body in visibility.bodies(party_state)
            if visibility.cast[body.id].player == member.pk
        ],
        table=table if summary.cards else "",
        news=summary_text(summary.sheet, visibility.dates, dialect),
        stamp=summary.sheet.stamp,
        marked=party_state.id in member.bookmarks,
        markup=markup,
    )
