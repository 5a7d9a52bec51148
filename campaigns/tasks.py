"""The workers' tasks. Each names its queue, or is on the clocks'; `config.celery` lists them."""

import logging
from typing import Any

from celery import shared_task, signals
from django.core.management import call_command
from django.db import close_old_connections

from campaigns import sending
from campaigns.services.alerts import early_warnings, subscriptions
from campaigns.services.campaign import archiving
from campaigns.services.clock import due_jobs, settling, sweeping
from campaigns.services.site import disk, heartbeat, priority, receipts

logger = logging.getLogger(__name__)

BATCH_SIZE = 50


@signals.task_prerun.connect
@signals.task_postrun.connect
def _drop_a_broken_connection(**kwargs: Any) -> None:
    """Close a connection that has broken, as Django does around a request."""
    close_old_connections()


@signals.task_failure.connect
def _notice_a_full_disk(exception: BaseException, **kwargs: Any) -> None:
    disk.note_if_full(exception)


@shared_task
def sweep() -> None:
    heartbeat.record()
    if not due_jobs.anything_due():
        return
    due = sweeping.claim_due()
    for start in range(0, len(due), BATCH_SIZE):
        settle_batch.delay(due[start : start + BATCH_SIZE])
    for campaign_id in due_jobs.claim_early_warnings():
        look_ahead.delay(campaign_id)
    for dispatch_id in due_jobs.claim_posts():
        deliver.delay(dispatch_id)
    for dispatch_id in due_jobs.claim_emails():
        deliver_email.delay(dispatch_id)


@shared_task
def settle_batch(campaign_ids: list[str]) -> None:
    """Settle one slice of each. One with more to do is queued by itself, for any worker."""
    for campaign_id in campaign_ids:
        try:
            with sweeping.giving_way(), priority.urgent():
                settling.settle(campaign_id)
        except Exception:
            logger.exception("Campaign %s could not be settled, and is put off", campaign_id)
            sweeping.put_off(campaign_id)
    for unfinished in sweeping.release_settled(campaign_ids):
        settle_batch.delay([unfinished])


@shared_task(queue="background")
def look_ahead(campaign_id: str) -> None:
    with due_jobs.releasing(campaign_id):
        if sweeping.clocks_are_late():
            return  # it stays due, for a later sweep
        try:
            early_warnings.warn_early(campaign_id)
        except Exception:
            logger.exception("Campaign %s could not be foreseen, and is put off", campaign_id)
            early_warnings.put_off(campaign_id)


@shared_task(queue="messages")
def deliver(dispatch_id: int) -> None:
    with due_jobs.releasing(dispatch_id):
        sending.deliver(dispatch_id)


@shared_task(queue="mail")
def deliver_email(dispatch_id: int) -> None:
    deliver.run(dispatch_id)


@shared_task(queue="background")
def purge() -> None:
    subscriptions.purge_old_alerts()
    archiving.purge_deleted_campaigns()
    archiving.purge_catalog_history()
    receipts.purge_old_receipts()
    call_command("clearsessions")
