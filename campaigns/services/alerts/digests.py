"""When a digest is due, and the digest by email. Call these under the campaign's lock."""

from collections.abc import Iterator
from datetime import datetime, timedelta, tzinfo

from msgspec import to_builtins

from campaigns.models import Campaign, DigestReader, Membership
from campaigns.services.alerts.outbox import people_of, subscription_of
from campaigns.sheets.posts.bookmarks import Bookmark, load_bookmark
from campaigns.sheets.posts.markup import UNMARKED, Dialect
from campaigns.sheets.posts.summary import Summary, present
from campaigns.sheets.posts.texts import summary_text
from campaigns.sheets.visibility import Viewer, Visibility
from rules.party import CampaignState, PartyState


def take_digest(
    reader: DigestReader,
    visibility: Visibility,
    party_state: PartyState,
    zone: tzinfo,
    dialect: Dialect,
) -> str:
    """Give a reader's digest if it is due, and move their bookmark on. The caller saves them.

    It is due after a skip or a scheduled step, and at their hour.
    """
    if reader.digest_hour is None:
        return ""
    mark = place_bookmark(reader, visibility, party_state)
    summary = Summary(visibility, party_state, mark)
    daily = next_daily(reader.digest_hour, zone, mark.made_at)
    if not summary.sheet.skipped and visibility.real_now < daily:
        return ""
    reader.bookmarks[party_state.id] = to_builtins(summary.end)
    return summary_text(summary.sheet, visibility.dates, dialect)


def place_bookmark(
    reader: DigestReader, visibility: Visibility, party_state: PartyState
) -> Bookmark:
    """Give a reader's bookmark in a party's news.

    A new party takes up where the one that it left was last read, and a new reader begins now.
    """
    parties = [party_state.id, *reversed(party_state.heard)]
    kept = next((reader.bookmarks[key] for key in parties if key in reader.bookmarks), None)
    mark = load_bookmark(kept) or present(visibility, party_state)
    reader.bookmarks[party_state.id] = to_builtins(mark)
    return mark


def next_daily(hour: int, zone: tzinfo, after: datetime) -> datetime:
    today = after.astimezone(zone).replace(hour=hour, minute=0, second=0, microsecond=0)
    return today if today > after else today + timedelta(days=1)


def email_digests(campaign: Campaign, now: datetime) -> list[datetime]:
    """Queue the digests that are due by email, and give each reader's next hour."""
    moments = []
    for person in people_of(campaign):
        member, reader = person.member, subscription_of(person.member)
        if reader.digest_hour is None:
            continue
        taken = [
            take_digest(reader, visibility, party_state, member.user.zone, UNMARKED)
            for visibility, party_state in parties_followed(member, campaign)
        ]
        texts = list(filter(None, taken))
        reader.save(update_fields=["bookmarks"])
        if texts and person.has_email:
            campaign.outbox.create(member=member, text="\n\n".join(texts))
        moments.append(next_daily(reader.digest_hour, member.user.zone, now))
    return moments


def parties_followed(
    member: Membership, campaign: Campaign
) -> Iterator[tuple[Visibility, PartyState]]:
    """Give each of their parties as a player sees it, since no email holds a GM's summary."""
    theirs = Visibility(Viewer(campaign, member.is_gm, member.pk))
    played = played_parties(theirs.campaign_state) if member.is_gm else theirs.party_states
    for party_state in played or theirs.party_states[:1]:
        as_player = Viewer(campaign, member=member.pk, party=party_state.id)
        yield Visibility(as_player, theirs.records), party_state


def played_parties(campaign_state: CampaignState) -> list[PartyState]:
    """List the parties that have player characters."""
    live = campaign_state.live
    return [each for each in live if any(not body.scores.npc for body in each.bodies.values())]
