"""The "Post to Discord" button."""

from django.db import transaction

from campaigns.discord.channels import channel_of
from campaigns.models import Markup, Membership
from campaigns.services import posts
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.locking import lock
from campaigns.services.site.rates import count_request
from campaigns.sheets.fights.rounds import round_texts
from campaigns.sheets.posts.markup import MARKDOWN, in_parts
from campaigns.sheets.posts.news import NEWS, PARTY, ROUND, shared_post_sheet
from campaigns.sheets.records import CampaignRecords
from rules import storage
from rules.party import CampaignState

POSTS_PER_MINUTE = 10  # for one member


def may_post(member: Membership, campaign_state: CampaignState, party: str) -> bool:
    webhook = channel_of(member.campaign, campaign_state, party)
    allowed = webhook is not None and (member.is_gm or webhook.open_to_players)
    return allowed and not member.campaign.archived_at


@transaction.atomic
def post_for(member: Membership, party: str, which: str, stamp: str) -> None:
    """Post one of a member's texts as the whole party may read it.

    `which` is `NEWS`, `PARTY`, `ROUND` or a character's key. The news must still have that stamp.
    """
    current = lock(member, gm_only=False)
    campaign = current.campaign
    if not (webhook := channel_of(campaign, storage.load(campaign.state), party)):
        raise Refusal("This party has no Discord channel just now.")
    if not (current.is_gm or webhook.open_to_players):
        raise NotAllowed("Only a GM can post to this channel.")
    text = _text_of(current, party, which)
    if which == NEWS:
        posts.note_copy(member, party, stamp)
        posts.mark_posted(member, party, stamp)
    if not text:
        raise Refusal("None of that is known to the whole party, so nothing was posted.")
    count_request(f"discord:{member.pk}", POSTS_PER_MINUTE)
    if not current.is_gm:
        text += f"\n{MARKDOWN.text(f'Posted by {current.user.username}')}"
    for part in in_parts(text):  # a double click finds its text waiting
        if not campaign.outbox.filter(channel=webhook.party, is_status=False, text=part).exists():
            campaign.outbox.create(channel=webhook.party, text=part)


def _text_of(member: Membership, party: str, which: str) -> str | None:
    if which == ROUND:
        return round_texts(CampaignRecords(member.campaign), party)[Markup.MARKDOWN]
    sheet = shared_post_sheet(member, party)
    return {NEWS: sheet.news, PARTY: sheet.table, **sheet.statuses}.get(which)
