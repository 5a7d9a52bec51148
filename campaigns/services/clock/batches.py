"""Settling many campaigns at once. Most have little to do, so their queries are their cost."""

from contextlib import suppress

from django.db import transaction

from campaigns.models import Campaign
from campaigns.services.clock import running
from campaigns.services.clock.settling import run_clocks
from campaigns.services.clock.sweeping import giving_way
from campaigns.services.history.upgrading import is_outdated
from campaigns.services.locked_campaign import LockedCampaign, save_together
from campaigns.services.site import priority
from campaigns.sheets.records import parties_by_campaign

_BYTES_A_UNIT_OF_WORK = 300  # of state, to read and to write


def settle_together(campaign_ids: list[str]) -> list[str]:
    """Carry each a slice toward the present, and return those that must be settled singly.

    After a fault that is all the rest. The faulty one then raises again, and harms no other.
    """
    waiting = campaign_ids
    with suppress(Exception):
        while len(waiting) > 1 and (settled := _settle_some(waiting)):
            waiting = [each for each in waiting if each not in settled]
    return waiting


def _settle_some(campaign_ids: list[str]) -> set[str]:
    """One transaction, which ends once it has had a slice's work, or has people to tell."""
    with giving_way(), priority.urgent(), transaction.atomic():
        # To wait for one would be to keep the others locked meanwhile.
        free = Campaign.objects.select_for_update(skip_locked=True).filter(pk__in=campaign_ids)
        campaigns = [each for each in free.order_by("due_at") if not is_outdated(each)]
        parties = parties_by_campaign(campaigns)
        opened, work = [], 0
        for campaign in campaigns:
            opened.append(locked := LockedCampaign(campaign, parties=parties[campaign.pk]))
            before = campaign.work_since_checkpoint
            run_clocks(locked)
            work += campaign.work_since_checkpoint - before
            work += len(campaign.state) // _BYTES_A_UNIT_OF_WORK
            if work >= running.SLICE or locked.news or campaign.untold:
                break
        save_together(opened)
    return {locked.campaign.pk for locked in opened}
