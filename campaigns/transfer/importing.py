"""A file as a new campaign: checked and replayed, then stored out of sight until whole."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.catalog.transfer import load_catalogs
from campaigns.models import (
    Action,
    Campaign,
    Checkpoint,
    JournalEntry,
    Membership,
    Role,
    SealReason,
    User,
)
from campaigns.models.campaign import RESTORABLE_FOR
from campaigns.services.alerts.outbox import tell_gms
from campaigns.services.campaign.founding import check_room_for_campaign
from campaigns.services.campaign.purging import purge_campaign
from campaigns.services.campaign.size import size_of_actions, size_of_entries
from campaigns.services.errors import Refusal
from campaigns.services.history.auditing import tell_the_same
from campaigns.services.history.replaying import LONGEST_REPLAY, Replay
from campaigns.services.history.scope import Position
from campaigns.services.history.upgrading import rules_version_of
from campaigns.services.jobs import effort
from campaigns.services.site.slices import create_in_slices
from campaigns.services.storing import checkpoint_of, store_wounds
from campaigns.sheets.alerts.facts import Sealed
from campaigns.sheets.board import board_sheet
from campaigns.sheets.visibility import Viewer, Visibility
from campaigns.transfer import fights, rows
from campaigns.transfer.layout import CampaignFile, JournalRecord
from campaigns.transfer.presets import presets_of
from campaigns.transfer.reading import check_not_newer, checking, read_file, read_part, require
from campaigns.transfer.states import read_state
from rules import storage
from rules.party import CampaignState
from rules.quantities.dice import Dice

_BYTES_A_UNIT_OF_WORK = 30
# What a killed import has stored is purged after this long.
_LONGEST_IMPORT = timedelta(days=1)


def import_campaign(gm: User, data: bytes) -> Membership:
    """Make a new campaign of a file.

    It gets a new id and a new seed. Its clocks are paused, and no character has a player.
    """
    check_room_for_campaign(gm)
    effort.expect(len(data) // _BYTES_A_UNIT_OF_WORK)
    file = read_file(data)
    with checking("the state"):
        rules_version = rules_version_of(bytes(file.state))
    check_not_newer(rules_version, storage.RULES_VERSION)
    campaign = rows.campaign_of(file)
    parties, characters = rows.parties_of(file, campaign), rows.characters_of(file, campaign)
    actions, corrections = rows.log_of(file, campaign)
    rows.check_journal(file)
    requests = rows.requests_of(file, campaign)
    kinds, attacks = fights.foe_kinds_of(file, campaign), fights.attacks_in(file, campaign)
    presets = presets_of(file, campaign)
    replay = _prove(file, campaign, actions)
    # The replay's own rows end at its checkpoints, as a later correction needs them to.
    kept = [record for record in file.journal if not _is_retold(record, replay)]
    journal = [*rows.journal_of(kept, campaign), *replay.journal]
    _bring_up_to(replay, campaign, [*actions, *journal])
    campaign.size = size_of_actions(actions) + size_of_entries(journal)
    campaign.lines_struck = sum(bool(record.struck) for record in kept)
    # It counts as deleted, and has no member, until the last transaction.
    campaign.deleted_at = timezone.now() - RESTORABLE_FOR + _LONGEST_IMPORT
    campaign.save(force_insert=True)
    try:
        with transaction.atomic(), checking("the catalogs"):
            load_catalogs(campaign, read_part(file.catalogs, 16 * 1024, dict))
        for table in (parties, characters, kinds, attacks, presets, actions, corrections):
            create_in_slices(table)
        for history in (journal, requests, [replay.start, *replay.checkpoints], replay.rolls):
            create_in_slices(history)
        store_wounds([(campaign, {}, replay.campaign_state)])
        _draw_boards(campaign)
        return _hand_over(campaign, gm, replay.start)
    except BaseException:
        purge_campaign(campaign)
        raise


@transaction.atomic
def _hand_over(campaign: Campaign, gm: User, start: Checkpoint) -> Membership:
    campaign.deleted_at = None
    campaign.save(update_fields=["deleted_at"])
    member = campaign.memberships.create(user=gm, role=Role.GM)
    if start.sealed:
        tell_gms(campaign, Sealed(str(start.sealed_because)))
    effort.applied()
    return member


def _prove(file: CampaignFile, campaign: Campaign, actions: list[Action]) -> Replay:
    """Replay the log to the file's state.

    It is sealed if it is too long, or if older rules made it and these would have it otherwise.
    """
    with checking("the state"):
        state = read_state(file.state, file)
    with checking("the seal"):
        seal = None if bytes(file.seal) == b"null" else read_state(file.seal, file)
    older = state.version < storage.RULES_VERSION
    for campaign_state in filter(None, (state, seal)):
        campaign_state.version = storage.RULES_VERSION
    with checking("the log"):
        replay = _replay(file, campaign, actions, seal, state)
        because = file.sealed_because or SealReason.RULES
        if replay is None or (older and not _comes_out_the_same(replay, state, file)):
            because = SealReason.RULES if replay else SealReason.TOO_LONG
            replay = _replay(file, campaign, actions, storage.load(storage.dump(state)), state)
        require(
            replay and replay.campaign_state == state, "It does not lead to the state in the file"
        )
    assert replay
    replay.start.sealed_because = because
    return replay


def _comes_out_the_same(replay: Replay, state: CampaignState, file: CampaignFile) -> bool:
    retold = [record for record in file.journal if _is_retold(record, replay)]
    return (
        replay.campaign_state == state
        and all(bool(each.dormant) == (each.key in replay.dormant) for each in replay.actions)
        and tell_the_same(
            rows.journal_of(retold, replay.campaign), replay.journal, replay.long_skips
        )
    )


def _is_retold(row: JournalRecord, replay: Replay) -> bool:
    return not row.struck and (not replay.start.sealed or _comes_after(row, replay.start))


def _comes_after(row: Action | JournalRecord, start: Checkpoint) -> bool:
    position: Position = start.positions.get(row.party) or min(start.positions.values())
    return (row.at, row.entry) > position


def _replay(
    file: CampaignFile,
    campaign: Campaign,
    actions: list[Action],
    seal: CampaignState | None,
    state: CampaignState,
) -> Replay | None:
    campaign_state = seal or storage.first_state(file.parties[0].key, campaign.ruleset)
    start = checkpoint_of(campaign, campaign_state, 0, sealed=seal is not None)
    later = sorted((a for a in actions if _comes_after(a, start)), key=lambda a: a.position)
    recorded = {name: face for each in later for name, face in each.rolls.items()} | file.rolls
    replay = Replay(
        campaign, start, campaign_state, Dice(campaign.seed, recorded), later, LONGEST_REPLAY
    )
    try:
        replay.run({key: party_state.now for key, party_state in state.parties.items()})
    except Refusal:  # it is out of budget
        return None
    return replay


def _bring_up_to(replay: Replay, campaign: Campaign, told: list[Action | JournalEntry]) -> None:
    for action in replay.actions:
        action.dormant, action.dormant_for = replay.dormancy_of(action)
    entries = [party_state.last_entry for party_state in replay.campaign_state.parties.values()]
    campaign.log_version = max(entries + [each.entry for each in told])
    campaign.state = storage.dump(replay.campaign_state)
    campaign.rolls_recorded = sum(batch.count for batch in replay.rolls)
    campaign.last_checkpoint, campaign.work_since_checkpoint = replay.last_checkpoint, replay.work


def _draw_boards(campaign: Campaign) -> None:
    visibility = Visibility(Viewer(campaign, is_gm=True))
    with checking("the state"):
        for party_state in visibility.party_states:
            board_sheet(visibility, party_state)
