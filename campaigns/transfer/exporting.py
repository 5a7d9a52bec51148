"""A campaign as one file. It holds the dice that were rolled, and nothing that gives others."""

from django.db import transaction
from django.db.models import Prefetch, Sum
from django.db.models.functions import Length
from msgspec import Raw, json

from campaigns.catalog.transfer import dump_catalogs
from campaigns.models import Action, Campaign, Correction, JournalEntry, Membership, PlayerRequest
from campaigns.services.clock.settling import settle
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.locking import lock
from campaigns.services.site import disk
from campaigns.transfer import layout
from rules import storage
from rules.dice import Rolls
from rules.events import Event
from rules.party import CampaignState


def export_campaign(member: Membership) -> bytes:
    """Write a campaign as one file.

    It is read without the lock, and again under it only if something moved meanwhile.
    """
    if not member.is_gm:
        raise NotAllowed("Only a GM can do this.")
    with disk.unless_full():
        settle(member.campaign_id)
    campaigns = Campaign.objects.filter(pk=member.campaign_id)
    campaign = campaigns.get()
    data = _within_the_limit(campaign)
    if campaigns.filter(revision=campaign.revision).exists():
        return data
    with transaction.atomic():
        return _within_the_limit(lock(member, archived_too=True).campaign)


def _within_the_limit(campaign: Campaign) -> bytes:
    """Years of weather are most of a very large file, so they are the first to go."""
    routine = campaign.journal.aggregate(size=Sum(Length("run"), default=0))["size"]
    for abridged in (False, True) if routine < layout.MOST_BYTES else (True,):
        data = json.encode(_file_of(campaign, abridged))
        if len(data) <= layout.MOST_BYTES:
            return data
    raise Refusal(
        f"This campaign is larger than the {layout.MOST_MEGABYTES} MB that a file can hold. "
        "Ask the site's owner for a backup."
    )


def _file_of(campaign: Campaign, abridged: bool) -> layout.CampaignFile:
    campaign_state = storage.load(campaign.state)
    seal, rolls = (campaign.state, {}) if abridged else _seal_and_rolls(campaign)
    parties, characters = campaign.parties.order_by("pk"), campaign.characters.order_by("pk")
    corrections = Prefetch("corrections", Correction.objects.order_by("pk"))
    actions = campaign.actions.order_by("entry").prefetch_related(corrections)
    journal = campaign.journal.order_by("at", "entry", "id")
    waiting = campaign.requests.filter(status=PlayerRequest.Status.WAITING).order_by("pk")
    kinds, attacks = campaign.foe_kinds.order_by("pk"), campaign.attacks.order_by("pk")
    presets = campaign.presets.order_by("pk")
    return layout.CampaignFile(
        format=layout.FORMAT,
        version=layout.VERSION,
        settings=layout.SettingsRecord.of(campaign),
        calendar=_raw(campaign.calendar),
        catalogs=_raw(dump_catalogs(campaign)),
        parties=[layout.PartyRecord.of(party) for party in parties],
        characters=[layout.CharacterRecord.of(character) for character in characters],
        state=Raw(campaign.state),
        seal=Raw(seal),
        actions=[_action(action, campaign_state) for action in actions.iterator(chunk_size=500)],
        rolls=rolls,
        journal=[_journal_entry(entry, abridged) for entry in journal.iterator(chunk_size=500)],
        requests=[layout.RequestRecord.of(each, step=_raw(each.step)) for each in waiting],
        presets=[layout.PresetRecord.of(each, step=_raw(each.step)) for each in presets],
        foe_kinds=[layout.FoeKindRecord.of(each, scores=_raw(each.scores)) for each in kinds],
        attacks=[layout.AttackRecord.of(each, step=_raw(each.step)) for each in attacks],
    )


def _seal_and_rolls(campaign: Campaign) -> tuple[str, Rolls]:
    """Rolls from before the seal stay behind: nothing will ever replay them."""
    seal = campaign.checkpoints.filter(sealed=True).order_by("number").last()
    batches = campaign.rolls.filter(after_checkpoint__gte=seal.number if seal else 0)
    rolls: Rolls = {}
    for results in batches.order_by("pk").values_list("results", flat=True):
        rolls |= results
    return seal.state if seal else "null", rolls


def _action(action: Action, campaign_state: CampaignState) -> layout.ActionRecord:
    corrections = [_correction(each) for each in action.corrections.all()]
    # After a skip is undone, an action may have rolled at a second that is to come again.
    latest = max([action.at, *(each.former.at for each in corrections if each.former)])
    past = (
        action.party in campaign_state.parties
        and latest <= campaign_state.parties[action.party].now
    )
    return layout.ActionRecord.of(
        action,
        steps=_raw(action.steps),
        rolls=action.rolls if past else {},
        corrections=corrections,
    )


def _correction(correction: Correction) -> layout.CorrectionRecord:
    former = correction.former and json.decode(json.encode(correction.former), type=layout.Former)
    return layout.CorrectionRecord.of(correction, former=former)


def _journal_entry(entry: JournalEntry, abridged: bool) -> layout.JournalRecord:
    event = json.decode(entry.event, type=Event) if entry.event else None
    run = json.decode(entry.run, type=list[Event]) if entry.run and not abridged else []
    return layout.JournalRecord.of(entry, event=event, run=run)


def _raw(value: object) -> Raw:
    return Raw(json.encode(value))
