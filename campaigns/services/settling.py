"""Bringing a campaign up to the present, for the worker, for a page and before every write."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign, Membership, Party
from campaigns.services import disk, running
from campaigns.services.errors import CatchingUp
from campaigns.services.ledger import Ledger
from campaigns.services.locking import lock, lock_campaign
from campaigns.services.upgrading import is_outdated, upgrade
from campaigns.sheets.sight import Sight, Viewer
from rules import storage

_VISITS_NOTED_EVERY = timedelta(hours=12)


def settle(campaign_id: str) -> None:
    """Lock the campaign and carry its clocks one bounded slice toward the present."""
    with transaction.atomic():
        campaign = lock_campaign(campaign_id)
        if campaign is None:
            return
        if not is_outdated(campaign):
            ledger = Ledger(campaign)
            _run_clocks(ledger)
            ledger.save()
            return
    upgrade(campaign)
    settle(campaign_id)


def look(viewer: Viewer) -> Sight:
    """What the viewer may know now. It settles first, so it is right with the worker down."""
    sight = Sight(viewer)
    if sight.overdue or sight.saga.version < storage.RULES_VERSION:
        with disk.unless_full():  # then it is as last saved, so that it can still be exported
            settle(viewer.campaign.pk)
        viewer.campaign.refresh_from_db()
        sight = Sight(viewer)
    return sight


def note_visit(campaign: Campaign) -> None:
    """Call it after `look`, so that a long absence has paused the clock first."""
    now = timezone.now()
    if now - campaign.visited_at > _VISITS_NOTED_EVERY:
        campaign.visited_at = now
        Campaign.objects.filter(pk=campaign.pk).update(visited_at=now)


@contextmanager
def open_ledger(
    actor: Membership, *, gm_only: bool = True, even_if_behind: bool = False, settling: bool = True
) -> Iterator[Ledger]:
    """Lock, check the actor and settle; then save whatever the block does, or nothing of it."""
    upgrade(actor.campaign)
    with transaction.atomic():
        current = lock(actor, gm_only=gm_only)
        campaign = current.campaign
        ledger = Ledger(campaign, actor.user, by_gm=current.is_gm)
        behind = settling and _run_clocks(ledger, skips=False)
        if not behind:
            note_visit(campaign)
        if ready := even_if_behind or not behind:
            yield ledger
        ledger.save()
    actor.campaign = campaign
    if not ready:
        raise CatchingUp("The clock is catching up. Try again in a moment.")


def check_not_skipping(party: Party) -> None:
    if party.skipping:
        raise CatchingUp("A skip is under way. Wait for it to end, or stop it.")


def _run_clocks(ledger: Ledger, *, skips: bool = True) -> list[Party]:
    """Returns those that still have further to go."""
    parties = [party for party in ledger.live_parties if skips or not party.skipping]
    return [party for party in parties if not running.run_slice(ledger, party)]
