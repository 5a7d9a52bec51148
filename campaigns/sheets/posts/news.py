"""Text to paste into a forum post. It is never drawn through a GM's visibility."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.models import Markup, Membership
from campaigns.sheets.made_once import made_once
from campaigns.sheets.posts.bookmarks import load_bookmark
from campaigns.sheets.posts.markup import DIALECTS, in_parts
from campaigns.sheets.posts.status_lines import status_line
from campaigns.sheets.posts.summary import Summary
from campaigns.sheets.posts.texts import party_status_text, summary_text
from campaigns.sheets.records import CampaignRecords
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.visibility import Viewer, Visibility

# The names of three of the texts. No character has such a key.
NEWS, PARTY, ROUND = "the news", "the party", "the round"


class PostSheet(Struct):
    statuses: dict[str, str]  # by character
    table: str
    news: str
    stamp: str  # of the news
    markup: str
    own: list[str] = []
    marked: bool = False

    def parts(self, text: str) -> list[str]:
        """Cut Markdown to the size that Discord takes."""
        return in_parts(text) if self.markup == Markup.MARKDOWN else [text]


def post_sheet(member: Membership, party: str, records: CampaignRecords | None = None) -> PostSheet:
    """Give a member's texts, in their markup and with the detail that they have chosen.

    They are made once for each state of the campaign, and shared by all who would get the same.
    """
    visibility = _visibility(member, party, member.full_detail, records)
    party_state, mark = visibility.party_state(party), member.bookmarks.get(party)
    reader = member.pk if mark or member.full_detail else ""
    detail = member.full_detail and member.role
    version = stamp_of(
        (visibility.campaign.revision, visibility.game_time(party_state), mark, detail)
    )
    _, sheet = made_once(
        f"post:{member.campaign_id}:{party_state.id}:{member.markup}:{reader}",
        lambda kept: kept[0] == version,
        lambda: (version, _sheet(_summary(visibility, member, party), member.markup)),
    )
    bodies = visibility.bodies(party_state)
    own = [body.id for body in bodies if visibility.cast[body.id].player == member.pk]
    return replace(sheet, own=own, marked=party_state.id in member.bookmarks)


def shared_post_sheet(member: Membership, party: str) -> PostSheet:
    """Give them as Discord gets them: in Markdown, with only what the whole party may know."""
    return _sheet(post_summary(member, party, full_detail=False), Markup.MARKDOWN)


def post_summary(member: Membership, party: str, full_detail: bool) -> Summary:
    return _summary(_visibility(member, party, full_detail), member, party)


def _visibility(
    member: Membership, party: str, full_detail: bool, records: CampaignRecords | None = None
) -> Visibility:
    """Full detail is all of a player's own characters, or for a GM, of everyone's."""
    campaign = records.campaign if records else member.campaign
    viewer = Viewer(campaign, member=member.pk if full_detail else None, party=party)
    return Visibility(viewer, records).disclosing(everything=full_detail and member.is_gm)


def _summary(visibility: Visibility, member: Membership, party: str) -> Summary:
    since = load_bookmark(member.bookmarks.get(party))
    return Summary(visibility, visibility.party_state(party), since, for_a_post=True)


def _sheet(summary: Summary, markup: str) -> PostSheet:
    visibility, dialect = summary.visibility, DIALECTS[markup]
    table = party_status_text(visibility, summary.party_state, dialect, summary.labels)
    return PostSheet(
        statuses={w.id: status_line(w, visibility.campaign, dialect) for w in summary.cards},
        table=table if summary.cards else "",
        news=summary_text(summary.sheet, visibility.dates, dialect),
        stamp=summary.sheet.stamp,
        markup=markup,
    )
