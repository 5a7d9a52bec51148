"""The workers' tasks. `config.celery` says which queue each is on."""

import logging
from typing import Any

from celery import shared_task, signals
from django.core.management import call_command
from django.db import close_old_connections

from campaigns import sending
from campaigns.config.stored_requests import StoredRequest
from campaigns.models import Job
from campaigns.services import forecasts
from campaigns.services.alerts import early_warnings, gathering, subscriptions
from campaigns.services.campaign import archiving, purging
from campaigns.services.clock import batches, due_jobs, settling, sweeping
from campaigns.services.history import editions, upgrading
from campaigns.services.jobs import effort, queueing, working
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
    if batch := due_jobs.claim_early_warnings():
        look_ahead.delay(*batch)
    for job_id in due_jobs.claim_jobs():
        run_job.delay(job_id)
    for dispatch_id in due_jobs.claim_posts():
        deliver.delay(dispatch_id)
    for dispatch_id in due_jobs.claim_emails():
        deliver_email.delay(dispatch_id)


@shared_task
def settle_batch(campaign_ids: list[str]) -> None:
    """Settle one slice of each. One with more to do is queued by itself, for any worker."""
    for campaign_id in batches.settle_together(campaign_ids):
        try:
            with sweeping.giving_way(), priority.urgent():
                _settle(campaign_id)
        except Exception:
            logger.exception("Campaign %s could not be settled, and is put off", campaign_id)
            sweeping.put_off(campaign_id)
    for unfinished in sweeping.release_settled(campaign_ids):
        settle_batch.delay([unfinished])


def _settle(campaign_id: str) -> None:
    try:
        with effort.measured_by(effort.Limit()):
            settling.settle(campaign_id)
    except upgrading.LongUpgrade:
        queueing.queue_upgrade(campaign_id)
        sweeping.put_off(campaign_id)


@shared_task
def run_job(job_id: str) -> None:
    with due_jobs.releasing(job_id):
        working.work_on(job_id, _do)


def _do(job: Job) -> bytes:
    if job.user:
        return StoredRequest.load(job.request).answer(job.user)
    if job.campaign_id:
        settling.settle(job.campaign_id)  # which upgrades it first
    return b""


@shared_task
def look_ahead(*campaign_ids: str) -> None:
    with due_jobs.releasing(*campaign_ids):
        early_warnings.warn_early(*campaign_ids)


@shared_task
def deepen_forecast(key: str, version: str) -> None:
    forecasts.deepen(key, version)


@shared_task
def gather() -> None:
    """Make one round of the status messages and digests."""
    if not due_jobs.claim_round():
        return
    with due_jobs.releasing(due_jobs.ROUND):
        for campaign_id in gathering.one_round():
            try:
                with sweeping.giving_way():
                    if sweeping.due_campaigns().filter(pk=campaign_id).exists():
                        _settle(campaign_id)
                    sending.gather(campaign_id)
            except Exception:
                logger.exception("Campaign %s could not be summed up, and is put off", campaign_id)
                sending.put_off_gathering(campaign_id)


@shared_task
def deliver(dispatch_id: int) -> None:
    with due_jobs.releasing(dispatch_id):
        sending.deliver(dispatch_id)


@shared_task
def deliver_email(dispatch_id: int) -> None:
    deliver.run(dispatch_id)


@shared_task
def purge() -> None:
    subscriptions.purge_old_alerts()
    purging.purge_deleted_campaigns()
    editions.clear_away()
    archiving.purge_catalog_history()
    queueing.purge_finished_jobs()
    receipts.purge_old_receipts()
    call_command("clearsessions")
