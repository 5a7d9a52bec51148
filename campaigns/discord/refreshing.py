"""What a round of gathering puts in a campaign's channels: status, digests, and word of a split."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta, tzinfo

from django.conf import settings

from campaigns.discord import status
from campaigns.discord.channels import open_channels, parties_apart, visibility_of
from campaigns.models import Campaign, Role, Webhook
from campaigns.notify.links import link_to
from campaigns.services.alerts.digests import next_daily, take_digest
from campaigns.services.alerts.outbox import tell_gms
from campaigns.sheets.alerts.facts import PartyUnheard
from campaigns.sheets.posts.markup import MARKDOWN, in_parts
from campaigns.sheets.posts.texts import party_status_text
from campaigns.sheets.records import CampaignRecords
from campaigns.sheets.visibility import Visibility
from campaigns.timekeeping.pace import Scheduled
from rules.party import PartyState

APART = "The party has split up. This message carries on when it is together again."


def refresh_channels(campaign: Campaign, now: datetime) -> list[datetime]:
    """Queue the edits and digests that are due, and give the moments at which more may be.

    Call it under the campaign's lock.
    """
    webhooks = open_channels(campaign)
    if not any(each.keeps_status or each.digest_hour is not None for each in webhooks):
        return []
    records, moments = CampaignRecords(campaign), [now + timedelta(days=1)]
    for webhook in webhooks:
        if visibility := visibility_of(webhook, records):
            moments += _refresh(webhook, visibility, now)
        elif webhook.party:  # at the next split, it takes up where the main channel leaves off
            webhook.bookmarks = webhooks[0].bookmarks
            status.show(webhook, "", now)
        elif webhook.keeps_status:
            moments.append(status.show(webhook, APART, now))
        if not webhook.party:
            _tell_of_split(webhook, records, served={each.party for each in webhooks})
        webhook.save(update_fields=["bookmarks", "apart"])
    return moments


def _refresh(webhook: Webhook, visibility: Visibility, now: datetime) -> Iterator[datetime]:
    campaign, party_state = visibility.campaign, visibility.party_state()
    if webhook.digest_hour is not None:
        zone = _zone_of_gm(campaign)
        for part in in_parts(take_digest(webhook, visibility, party_state, zone, MARKDOWN)):
            campaign.outbox.create(channel=webhook.party, text=part)
        yield next_daily(webhook.digest_hour, zone, now)
    if webhook.keeps_status:
        yield status.show(webhook, _status_of(visibility, party_state), now)
        midnight = visibility.dates.next_time_of_day(visibility.game_time(party_state), time.min)
        party = visibility.parties[party_state.id]
        if moment := party.real_time_of(midnight, horizon=now + timedelta(days=1)):
            yield moment


def _status_of(visibility: Visibility, party_state: PartyState) -> str:
    """A clock that runs evenly shows only its day. The time of an edit would tell of a secret."""
    pace = visibility.parties[party_state.id].pace
    timed = pace is None or isinstance(pace, Scheduled)
    return party_status_text(visibility, party_state, MARKDOWN, timed=timed)


def _tell_of_split(main: Webhook, records: CampaignRecords, served: set[str]) -> None:
    """Tell the players where their news has gone, and the GMs of each party that has no channel.

    The players are told once: that one of the parties has split again is not known to them all.
    """
    campaign = records.campaign
    apart = [each.id for each in parties_apart(records.campaign_state)]
    if apart and not main.apart:
        campaign.outbox.create(text=_signpost(main, campaign))
    if unheard := [party for party in apart if party not in {*served, *main.apart}]:
        tell_gms(campaign, *map(PartyUnheard, unheard))
    main.apart = apart


def _signpost(main: Webhook, campaign: Campaign) -> str:
    heading = MARKDOWN.strong("The party has split up.")
    if main.shares_splits:
        return f"{heading} Each group’s news comes under its name, here or in its own channel."
    commands = "Send /news for yours, or open" if settings.DISCORD_PUBLIC_KEY else "Yours is at"
    where = f"{commands} <{link_to('board', campaign.id)}>"
    return f"{heading} Each group’s news is private until you meet again. {where}"


def _zone_of_gm(campaign: Campaign) -> tzinfo:
    gm = campaign.memberships.filter(role=Role.GM).select_related("user").first()
    return gm.user.zone if gm else UTC
