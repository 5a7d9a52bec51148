"""Bringing a campaign under this release's rules, when older ones made its past."""

from django.db import transaction
from msgspec import Struct, json

from campaigns.models import Campaign, Checkpoint, SealReason
from campaigns.services.alerts.outbox import tell_gms
from campaigns.services.errors import Refusal, TooMuchToReplay
from campaigns.services.history.auditing import DORMANT_FOR, audit
from campaigns.services.history.replaying import LONGEST_REPLAY, Replay
from campaigns.services.history.rewriting import store_dormancy
from campaigns.services.jobs import effort, queueing
from campaigns.services.locking import lock_campaign
from campaigns.services.storing import WORK_PER_ACTION, checkpoint_of
from campaigns.sheets.alerts.facts import Sealed
from rules import storage


class LongUpgrade(effort.TooLong):
    """Nothing can be done with the campaign until a job has upgraded it."""

    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id


class _Versioned(Struct):
    version: int


def rules_version_of(state: str | bytes) -> int:
    return json.decode(state, type=_Versioned).version


def is_outdated(campaign: Campaign) -> bool:
    return rules_version_of(campaign.state) < storage.RULES_VERSION


def upgrade(campaign: Campaign) -> None:
    """Raise an outdated campaign's version. If its replay would differ, seal it and tell its GMs.

    The replay is made outside the lock. One that is too long to try is sealed as well.
    """
    if is_outdated(campaign):
        campaign.refresh_from_db()
    while is_outdated(campaign):
        replay = _replay_if_the_same(campaign)
        checkpoints = _carried_over(replay) if isinstance(replay, Replay) else []
        with transaction.atomic():
            locked = lock_campaign(campaign.pk)
            if locked and _history_of(locked) == _history_of(campaign):
                _store(locked, replay, checkpoints)
        campaign.refresh_from_db()


def _history_of(campaign: Campaign) -> tuple[int, str]:
    return campaign.log_version, campaign.state


def _replay_if_the_same(campaign: Campaign) -> Replay | SealReason:
    try:
        # Or every page that is open would begin what a worker is already doing.
        in_hand = queueing.unfinished().filter(campaign=campaign).exists()
        effort.expect(LONGEST_REPLAY if in_hand else campaign.actions.count() * WORK_PER_ACTION)
        replay, faults = audit(campaign, LONGEST_REPLAY)
    except effort.TooLong:
        raise LongUpgrade(campaign.pk) from None
    except TooMuchToReplay:
        return SealReason.TOO_LONG
    except Refusal:  # it holds a step that these rules cannot read
        return SealReason.RULES
    # For whom an action is dormant follows from the rest, and 0.1.0 did not record it.
    return replay if set(faults) <= {DORMANT_FOR} else SealReason.RULES


def _carried_over(replay: Replay) -> list[Checkpoint]:
    checkpoints = list(replay.campaign.checkpoints.filter(number__gte=replay.start.number))
    for checkpoint in checkpoints:
        checkpoint.state = _under_these_rules(checkpoint.state)
    return checkpoints


def _under_these_rules(state: str) -> str:
    campaign_state = storage.load(state)
    campaign_state.version = storage.RULES_VERSION
    return storage.dump(campaign_state)


def _store(campaign: Campaign, replay: Replay | SealReason, checkpoints: list[Checkpoint]) -> None:
    campaign.state = _under_these_rules(campaign.state)
    if isinstance(replay, Replay):
        Checkpoint.objects.bulk_update(checkpoints, ["packed_state"], batch_size=50)
        store_dormancy(replay)
    else:
        campaign.last_checkpoint, campaign.work_since_checkpoint = campaign.last_checkpoint + 1, 0
        campaign_state = storage.load(campaign.state)
        seal = checkpoint_of(campaign, campaign_state, campaign.last_checkpoint, sealed=True)
        seal.sealed_because = replay
        seal.save()
        tell_gms(campaign, Sealed(replay.value))
    campaign.revision += 1
    campaign.save(update_fields=["state", "last_checkpoint", "work_since_checkpoint", "revision"])
