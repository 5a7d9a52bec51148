"""A campaign as one file. It holds the dice that were rolled, and nothing that gives others."""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, Prefetch, QuerySet, Sum
from django.db.models.functions import Length
from msgspec import Raw, json

from campaigns.catalog.transfer import dump_catalogs
from campaigns.models import (
    Action,
    Campaign,
    Checkpoint,
    Correction,
    JournalEntry,
    Membership,
    PlayerRequest,
    RollBatch,
    SealReason,
)
from campaigns.services.clock.settling import settle
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.jobs import effort
from campaigns.services.site import disk
from campaigns.services.site.snapshots import snapshot
from campaigns.sheets.history.seals import why_sealed
from campaigns.transfer import layout
from rules import storage
from rules.party import CampaignState
from rules.quantities.dice import Rolls

Row = TypeVar("Row", bound=Model)

_WORK_PER_ROW = 4


def export_campaign(member: Membership) -> bytes:
    """Write a campaign as one file, from a snapshot, so that play goes on meanwhile."""
    if not member.is_gm:
        raise NotAllowed("Only a GM can do this.")
    with disk.unless_full():
        settle(member.campaign_id)
    with snapshot():
        return _within_the_limit(Campaign.objects.get(pk=member.campaign_id))


def _within_the_limit(campaign: Campaign) -> bytes:
    """Years of weather are most of a very large file, so they are the first to go."""
    effort.expect((campaign.actions.count() + campaign.journal.count()) * _WORK_PER_ROW)
    routine = campaign.journal.aggregate(size=Sum(Length("run"), default=0))["size"]
    unrecorded = _since_the_seal(campaign)[1].filter(count=0).exists()
    for abridged in (True,) if unrecorded or routine >= layout.MOST_BYTES else (False, True):
        data = json.encode(_file_of(campaign, abridged))
        if len(data) <= layout.MOST_BYTES:
            return data
    raise Refusal(
        f"This campaign is larger than the {layout.MOST_MEGABYTES} MB that a file can hold. "
        "Ask the site's owner for a backup."
    )


def _file_of(campaign: Campaign, abridged: bool) -> layout.CampaignFile:
    campaign_state = storage.load(campaign.state)
    state = storage.spell_out(campaign_state)
    seal, rolls = (state, {}) if abridged else _seal_and_rolls(campaign)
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
        state=Raw(state),
        seal=Raw(seal),
        sealed_because=SealReason.TOO_LARGE if abridged else why_sealed(campaign),
        actions=[_action(action, campaign_state) for action in _each(actions)],
        rolls=rolls,
        journal=[_journal_entry(entry, abridged) for entry in _each(journal)],
        requests=[layout.RequestRecord.of(each, step=_raw(each.step)) for each in waiting],
        presets=[layout.PresetRecord.of(each, step=_raw(each.step)) for each in presets],
        foe_kinds=[layout.FoeKindRecord.of(each, scores=_raw(each.scores)) for each in kinds],
        attacks=[layout.AttackRecord.of(each, step=_raw(each.step)) for each in attacks],
    )


def _each(rows: QuerySet[Row]) -> Iterator[Row]:
    return effort.counted(rows.iterator(chunk_size=500), rows.count(), _WORK_PER_ROW)


def _since_the_seal(campaign: Campaign) -> tuple[Checkpoint | None, QuerySet[RollBatch]]:
    """Rolls from before the seal stay behind: nothing will ever replay them."""
    seal = campaign.checkpoints.filter(sealed=True).order_by("number").last()
    return seal, campaign.rolls.filter(after_checkpoint__gte=seal.number if seal else 0)


def _seal_and_rolls(campaign: Campaign) -> tuple[str, Rolls]:
    seal, batches = _since_the_seal(campaign)
    rolls: Rolls = {}
    for batch in batches.order_by("pk").iterator(100):
        rolls |= batch.results
    return storage.spell_out(storage.load(seal.state)) if seal else "null", rolls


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
    event = Raw(entry.event) if entry.event else layout.NO_EVENT
    run = Raw(entry.run) if entry.run and not abridged else layout.NO_RUN
    return layout.JournalRecord.of(entry, event=event, run=run)


def _raw(value: object) -> Raw:
    return Raw(json.encode(value))
