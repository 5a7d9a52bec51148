"""Raising alerts. Call these under the campaign's lock, in the transaction of the change."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import copy

from msgspec import json
from msgspec.structs import replace

from campaigns.models import Action, Alert, Campaign, Correction, Dispatch, PlayerRequest
from campaigns.services.alerts.outbox import everyone_in, people_of, tell_gms
from campaigns.sheets.alerts.corrections import facts_between, picture_of
from campaigns.sheets.alerts.facts import (
    AlertFact,
    Corrected,
    RequestAnswered,
    RequestWaits,
    dump_facts,
    load_facts,
)
from campaigns.sheets.alerts.news import News, facts_of
from campaigns.sheets.alerts.wording import may_hear
from campaigns.sheets.records import CampaignRecords
from rules import storage
from rules.party import CampaignState


def request_waits(request: PlayerRequest) -> None:
    tell_gms(request.campaign, RequestWaits(request.key))


def request_answered(request: PlayerRequest) -> None:
    for person in people_of(request.campaign):
        if person.member.user.username == request.signed:
            person.tell([RequestAnswered(request.key)])


def report(campaign: Campaign, news: News, *, more_to_come: bool) -> None:
    """Tell everyone their share of the news.

    However many slices a skip or a catch-up takes, it is told once, at its end. The caller
    stores `campaign.untold`.
    """
    if campaign.untold:
        news = json.decode(campaign.untold, type=News) + news
    if not news:
        return
    campaign.untold = json.encode(news).decode() if more_to_come else ""
    if not more_to_come:
        records = CampaignRecords(campaign)
        for recipient in everyone_in(campaign):
            if visibility := recipient.visibility(records):
                recipient.tell(
                    [fact for fact in facts_of(visibility, news) if may_hear(visibility, fact)]
                )


@contextmanager
def correcting(
    campaign: Campaign, outcome: CampaignState, correction: Correction, *, hide: bool
) -> Iterator[None]:
    """Tell each recipient what the block, which rewrites the journal, has changed for them."""
    action, late = correction.action.key, correction.kind == Correction.Kind.BACKDATE
    requested = late and correction.action.requested
    records = CampaignRecords(campaign)
    visibilities = ((each, each.visibility(records)) for each in everyone_in(campaign))
    before = [
        (recipient, picture_of(visibility, action))
        for recipient, visibility in visibilities
        if visibility
    ]
    yield
    corrected = copy(campaign)
    corrected.state = storage.dump(outcome)
    records = CampaignRecords(corrected)
    for recipient, was in before:
        if visibility := recipient.visibility(records):
            now, discreet = picture_of(visibility, action, was), hide and not visibility.is_gm
            facts = facts_between(was, now, correction, discreet=discreet, requested=requested)
            recipient.tell([replace(fact, gm_only=visibility.is_gm) for fact in facts])


def retract(actions: Collection[Action]) -> None:
    """Leave to the GMs whatever names these actions, in alerts, unsent messages and requests."""
    campaign = next(iter(actions)).campaign_id
    keys, since = {each.key for each in actions}, min(each.entered_at for each in actions)
    PlayerRequest.objects.filter(campaign=campaign, target_cause__in=keys).update(target_cause="")
    # These are in words already. The next gathering writes the status anew.
    Dispatch.objects.filter(campaign=campaign, made_at__gte=since).exclude(text="").delete()
    alerts = Alert.objects.filter(member__campaign=campaign)
    for messages in (alerts, Dispatch.objects.filter(campaign=campaign)):
        for pk, stored in messages.filter(made_at__gte=since).values_list("pk", "facts"):
            facts = load_facts(stored)
            if (kept := [_retracted(fact, keys) for fact in facts]) != facts:
                messages.filter(pk=pk).update(facts=dump_facts(kept))


def _retracted(fact: AlertFact, keys: set[str]) -> AlertFact:
    if fact.gm_only or keys.isdisjoint(fact.named):
        return fact
    # A correction keeps its heading, without the reason.
    return Corrected() if isinstance(fact, Corrected) else replace(fact, gm_only=True)
