"""What has been read of a campaign, so that several points of view need not each read it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.utils import timezone

from campaigns.models import Campaign, Character, Party
from rules import storage
from rules.party import CampaignState


class CastMember(NamedTuple):
    name: str
    player: str | None


class CampaignRecords:
    """A campaign at one moment, secrets and all. Sheets read it through a Visibility."""

    def __init__(self, campaign: Campaign) -> None:
        self.real_now = timezone.now()
        self.campaign = campaign
        self.labels: dict[str, Any] = {}  # those that `Labels` has looked up so far

    @cached_property
    def campaign_state(self) -> CampaignState:
        return storage.load(self.campaign.state)

    @cached_property
    def parties(self) -> dict[str, Party]:
        return parties_of(self.campaign)

    @cached_property
    def cast(self) -> dict[str, CastMember]:
        return _casts_of([self.campaign])[self.campaign.pk]


def records_of(campaigns: Sequence[Campaign]) -> list[CampaignRecords]:
    """Read many campaigns as of one moment, in the two queries that one takes."""
    parties = parties_by_campaign(campaigns)
    casts, read = _casts_of(campaigns), list(map(CampaignRecords, campaigns))
    for records in read:
        key = records.campaign.pk
        records.real_now, records.parties, records.cast = read[0].real_now, parties[key], casts[key]
    return read


def parties_of(campaign: Campaign) -> dict[str, Party]:
    return {party.key: party for party in campaign.parties.all()}


def parties_by_campaign(campaigns: Sequence[Campaign]) -> dict[str, dict[str, Party]]:
    parties: dict[str, dict[str, Party]] = defaultdict(dict)
    for party in Party.objects.filter(campaign__in=campaigns):
        parties[party.campaign_id][party.key] = party
    return parties


def _casts_of(campaigns: Sequence[Campaign]) -> defaultdict[str, dict[str, CastMember]]:
    casts: defaultdict[str, dict[str, CastMember]] = defaultdict(dict)
    rows = Character.objects.filter(campaign__in=[each.pk for each in campaigns]).order_by("pk")
    for campaign, key, name, player in rows.values_list("campaign", "key", "name", "player"):
        casts[campaign][key] = CastMember(name, player)
    return casts
