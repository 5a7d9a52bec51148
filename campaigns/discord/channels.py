"""What goes to a campaign's channels besides alerts: the status message, the digest and posts."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta, tzinfo

from django.db import transaction

from campaigns.models import Campaign, Markup, Membership, Role, Webhook
from campaigns.services import posts
from campaigns.services.alerts.digests import next_daily, take_digest
from campaigns.services.alerts.gathering import next_gathering
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.locking import lock
from campaigns.services.site.rates import count_request
from campaigns.sheets.alerts.channels import channel_of, party_heard_by
from campaigns.sheets.posts.markup import DIALECTS, LONGEST_PART, in_parts
from campaigns.sheets.posts.news import NEWS, PARTY, shared_post_sheet
from campaigns.sheets.posts.texts import party_status_text
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.visibility import Viewer, Visibility
from campaigns.timekeeping.pace import Scheduled
from rules import storage
from rules.party import PartyState

POSTS_PER_MINUTE = 10  # for one member
APART = "The party has split up. This message carries on when it is together again."
TOGETHER = "This party is no longer apart."
_MARKDOWN = DIALECTS[Markup.MARKDOWN]
_MORE = "\nAnd more, on the board."


def refresh_channels(campaign: Campaign, now: datetime) -> list[datetime]:
    """Queue the edits and digests that are due, and give the moments at which more may be.

    Call it under the campaign's lock.
    """
    webhooks = list(campaign.webhooks.filter(dead=False).order_by("party"))
    moments: list[datetime] = []
    for webhook in webhooks:
        if webhook.keeps_status or webhook.digest_hour is not None:
            moments += _refresh(webhook, webhooks[0], campaign, now)
            webhook.save(update_fields=["bookmarks", "status_stamp"])
    return moments


@transaction.atomic
def post_for(member: Membership, party: str, which: str, stamp: str) -> None:
    """Post one of a member's texts as the whole party may read it.

    `which` is `NEWS`, `PARTY` or a character's key. The news must still have that stamp.
    """
    current = lock(member, gm_only=False)
    campaign = current.campaign
    if not (webhook := channel_of(campaign, storage.load(campaign.state), party)):
        raise Refusal("This party has no Discord channel just now.")
    if not (current.is_gm or webhook.open_to_players):
        raise NotAllowed("Only a GM can post to this channel.")
    sheet = shared_post_sheet(current, party)
    if which == NEWS:
        posts.note_copy(member, party, stamp)
        posts.mark_posted(member, party, stamp)
    if not (text := {NEWS: sheet.news, PARTY: sheet.table, **sheet.statuses}.get(which)):
        raise Refusal("None of that is known to the whole party, so nothing was posted.")
    count_request(f"discord:{member.pk}", POSTS_PER_MINUTE)
    if not current.is_gm:
        text += f"\n{_MARKDOWN.text(f'Posted by {current.user.username}')}"
    for part in in_parts(text):  # a double click finds its text waiting
        if not campaign.outbox.filter(channel=webhook.party, is_status=False, text=part).exists():
            campaign.outbox.create(channel=webhook.party, text=part)


def _refresh(
    webhook: Webhook, main: Webhook, campaign: Campaign, now: datetime
) -> Iterator[datetime]:
    visibility = Visibility(Viewer(campaign, party=webhook.party or None))
    party_state = party_heard_by(webhook, visibility.campaign_state)
    yield next_gathering(now + timedelta(days=1))
    if party_state is None:
        if webhook.party:  # at the next split, it takes up where the main channel leaves off
            webhook.bookmarks = main.bookmarks
        if webhook.status_stamp:
            _show_status(webhook, campaign, TOGETHER if webhook.party else APART)
        return
    if webhook.digest_hour is not None:
        zone = _zone_of_gm(campaign)
        for part in in_parts(take_digest(webhook, visibility, party_state, zone, _MARKDOWN)):
            campaign.outbox.create(channel=webhook.party, text=part)
        yield next_daily(webhook.digest_hour, zone, now)
    if webhook.keeps_status:
        _show_status(webhook, campaign, _status_of(visibility, party_state))
        midnight = visibility.dates.next_time_of_day(visibility.game_time(party_state), time.min)
        party = visibility.parties[party_state.id]
        if moment := party.real_time_of(midnight, horizon=now + timedelta(days=1)):
            yield next_gathering(moment - timedelta.resolution)


def _status_of(visibility: Visibility, party_state: PartyState) -> str:
    """A clock that runs evenly shows only its day. The time of an edit would tell of a secret."""
    pace = visibility.parties[party_state.id].pace
    timed = pace is None or isinstance(pace, Scheduled)
    text = party_status_text(visibility, party_state, _MARKDOWN, timed=timed)
    first, *rest = in_parts(text, LONGEST_PART - len(_MORE))
    return first + _MORE if rest else first


def _show_status(webhook: Webhook, campaign: Campaign, text: str) -> None:
    """Queue an edit in place of any that has not been tried, if the text has changed."""
    if (stamp := stamp_of(text)) != webhook.status_stamp:
        webhook.status_stamp = stamp
        campaign.outbox.filter(channel=webhook.party, is_status=True, tries=0).delete()
        campaign.outbox.create(channel=webhook.party, is_status=True, text=text)


def _zone_of_gm(campaign: Campaign) -> tzinfo:
    gm = campaign.memberships.filter(role=Role.GM).select_related("user").first()
    return gm.user.zone if gm else UTC
