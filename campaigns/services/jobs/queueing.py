"""Asking for jobs. A campaign's are done one at a time, oldest first, as are a user's imports."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.models import Job, User
from campaigns.services.errors import CatchingUp

MOST_UNFINISHED = 3  # for one user
MOST_KEPT = 5  # of one user's finished jobs, each of which may hold a whole export
KEPT_FOR = timedelta(hours=1)


def jobs() -> QuerySet[Job]:
    return Job.objects.defer("request", "response")


def unfinished() -> QuerySet[Job]:
    return jobs().filter(finished_at=None)


def queue_request(user: User, campaign_id: str | None, digest: str, request: bytes) -> Job:
    """Queue a request, or give the unfinished job that it repeats."""
    if unfinished().filter(user=user).exclude(digest=digest).count() >= MOST_UNFINISHED:
        raise CatchingUp("Your earlier long jobs are still under way. Try again when they end.")
    fields = {"user": user, "campaign_id": campaign_id, "request": request}
    return jobs().get_or_create(digest=digest, finished_at=None, defaults=fields)[0]


def queue_upgrade(campaign_id: str) -> Job:
    digest, fields = f"upgrade {campaign_id}", {"campaign_id": campaign_id}
    return jobs().get_or_create(digest=digest, finished_at=None, defaults=fields)[0]


def withdraw(job: Job) -> bool:
    """Take back a job, unless a worker has begun it."""
    return bool(jobs().filter(pk=job.pk, tries=0).delete()[0])


def next_in_line() -> QuerySet[Job]:
    made_at = OuterRef("made_at")
    earlier = unfinished().filter(
        Q(made_at__lt=made_at) | Q(made_at=made_at, pk__lt=OuterRef("pk"))
    )
    of_the_campaign = earlier.filter(campaign=OuterRef("campaign"))
    imports = earlier.filter(campaign=None, user=OuterRef("user"))
    return unfinished().filter(
        Q(campaign__isnull=False) & ~Exists(of_the_campaign) | Q(campaign=None) & ~Exists(imports)
    )


def forget_all_but_the_latest(user_id: int | None) -> None:
    finished = jobs().filter(user=user_id, finished_at__isnull=False).order_by("-finished_at")
    jobs().filter(pk__in=list(finished.values_list("pk", flat=True)[MOST_KEPT:])).delete()


def purge_finished_jobs() -> None:
    for job in jobs().filter(finished_at__lte=timezone.now() - KEPT_FOR):
        job.delete()
