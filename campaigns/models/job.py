from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.keys import KEY_LENGTH, new_key


class Job(models.Model):
    """A request that was too long to answer at once or, with no user, a campaign's upgrade."""

    id = models.CharField(primary_key=True, max_length=KEY_LENGTH, default=new_key, editable=False)
    # An import has none yet.
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="jobs")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="jobs"
    )
    # The same for a repeat of the request, which joins this job while it is unfinished.
    digest = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    # Set in the transaction that makes its change, so that no restart makes that twice.
    applied = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True, db_index=True)
    # Why it has finished with no response.
    failure = models.TextField(blank=True)
    # Last, because SQLite reads through a large value to reach the columns after it.
    request = models.BinaryField(default=b"")
    response = models.BinaryField(default=b"")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["digest"], condition=models.Q(finished_at=None), name="job_once"
            )
        ]

    def __str__(self) -> str:
        return f"job {self.id}"
