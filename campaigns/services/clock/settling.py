"""Bringing a campaign up to the present, for the worker, for a page and before every write."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign, Membership, Party
from campaigns.services.clock import running
from campaigns.services.errors import CatchingUp
from campaigns.services.history.upgrading import is_outdated, upgrade
from campaigns.services.locked_campaign import LockedCampaign
from campaigns.services.locking import lock, lock_campaign
from campaigns.services.site import disk
from campaigns.sheets.visibility import Viewer, Visibility
from rules import storage

_VISITS_NOTED_EVERY = timedelta(hours=12)


def settle(campaign_id: str) -> None:
    """Lock the campaign and carry its clocks one bounded slice toward the present."""
    with transaction.atomic():
        campaign = lock_campaign(campaign_id)
        if campaign is None:
            return
        if not is_outdated(campaign):
            locked = LockedCampaign(campaign)
            run_clocks(locked)
            locked.save()
            return
    upgrade(campaign)
    settle(campaign_id)


def look(viewer: Viewer) -> Visibility:
    """What the viewer may know now. It settles first, so it is right with the worker down."""
    visibility = Visibility(viewer)
    if visibility.overdue or visibility.campaign_state.version < storage.RULES_VERSION:
        with disk.unless_full():  # then it is as last saved, so that it can still be exported
            settle(viewer.campaign.pk)
        viewer.campaign.refresh_from_db()
        visibility = Visibility(viewer)
    return visibility


def note_visit(campaign: Campaign) -> None:
    """Record that someone has visited.

    Call it after `look`, so that a long absence has paused the clock first.
    """
    now = timezone.now()
    if now - campaign.visited_at > _VISITS_NOTED_EVERY:
        campaign.visited_at = now
        Campaign.objects.filter(pk=campaign.pk).update(visited_at=now)


@contextmanager
def open_campaign(
    member: Membership, *, gm_only: bool = True, even_if_behind: bool = False, settling: bool = True
) -> Iterator[LockedCampaign]:
    """Lock, check the member and settle; then save whatever the block does, or nothing of it."""
    upgrade(member.campaign)
    with transaction.atomic():
        current = lock(member, gm_only=gm_only)
        campaign = current.campaign
        locked = LockedCampaign(campaign, member.user, by_gm=current.is_gm)
        behind = settling and run_clocks(locked, skips=False)
        if not behind:
            note_visit(campaign)
        if ready := even_if_behind or not behind:
            yield locked
        locked.save()
    member.campaign = campaign
    if not ready:
        raise CatchingUp("The clock is catching up. Try again in a moment.")


def check_not_skipping(party: Party) -> None:
    if party.skipping:
        raise CatchingUp("A skip is under way. Wait for it to end, or stop it.")


def run_clocks(locked: LockedCampaign, *, skips: bool = True) -> list[Party]:
    """Run each clock for a slice, and return those that still have further to go."""
    parties = [party for party in locked.live_parties if skips or not party.skipping]
    return [party for party in parties if not running.run_slice(locked, party)]
