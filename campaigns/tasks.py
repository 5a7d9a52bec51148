"""What carries the clocks on while nobody is looking."""

import logging
from typing import Any

from celery import shared_task, signals
from django.core.management import call_command
from django.db import close_old_connections

from campaigns.notify import sending
from campaigns.services import (
    disk,
    errands,
    heartbeat,
    lookout,
    receipts,
    settling,
    shelving,
    subscriptions,
    sweeping,
)

logger = logging.getLogger(__name__)

BATCH_SIZE = 50


@signals.task_prerun.connect
@signals.task_postrun.connect
def _drop_a_broken_connection(**kwargs: Any) -> None:
    """As Django does around a request."""
    close_old_connections()


@signals.task_failure.connect
def _notice_a_full_disk(exception: BaseException, **kwargs: Any) -> None:
    disk.note_if_full(exception)


@shared_task
def sweep() -> None:
    heartbeat.record()
    if not errands.anything_due():
        return
    due = sweeping.claim_due()
    for start in range(0, len(due), BATCH_SIZE):
        settle_batch.delay(due[start : start + BATCH_SIZE])
    for campaign_id in errands.claim_lookouts():
        look_ahead.delay(campaign_id)
    for dispatch_id in errands.claim_dispatches():
        deliver.delay(dispatch_id)


@shared_task
def settle_batch(campaign_ids: list[str]) -> None:
    """Settle one slice of each. Those with more to do go to the back of the queue."""
    for campaign_id in campaign_ids:
        try:
            with sweeping.giving_way():
                settling.settle(campaign_id)
        except Exception:
            logger.exception("Campaign %s could not be settled, and is put off", campaign_id)
            sweeping.put_off(campaign_id)
    if unfinished := sweeping.release_settled(campaign_ids):
        settle_batch.delay(unfinished)


@shared_task
def look_ahead(campaign_id: str) -> None:
    with errands.releasing(campaign_id):
        if sweeping.clocks_are_late():
            return  # it stays due, for a later sweep
        try:
            lookout.keep_lookout(campaign_id)
        except Exception:
            logger.exception("Campaign %s could not be foreseen, and is put off", campaign_id)
            lookout.put_off(campaign_id)


@shared_task
def deliver(dispatch_id: int) -> None:
    with errands.releasing(dispatch_id):
        sending.deliver(dispatch_id)


@shared_task
def purge() -> None:
    subscriptions.purge_old_alerts()
    shelving.purge_deleted_campaigns()
    shelving.purge_catalog_history()
    receipts.purge_old_receipts()
    call_command("clearsessions")
