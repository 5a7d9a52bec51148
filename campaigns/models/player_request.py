from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.keys import KEY_LENGTH
from campaigns.models.membership import Membership, username_of
from campaigns.models.request_sorts import RequestKind


class PlayerRequest(models.Model):
    """A player's action that needs a GM's word. Approved, it enters the log under the same key."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="requests", db_index=False)
    member = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="requests")
    signed = models.CharField(
        max_length=150
    )  # the asker's name outlasts an export, unlike `member`
    key = models.CharField(max_length=KEY_LENGTH)
    at = models.BigIntegerField()
    kind = models.CharField(max_length=10, choices=RequestKind)
    doer = models.CharField(max_length=KEY_LENGTH)  # the asker's own character
    step = models.JSONField()
    # The sort of harm that the step targets and the action that caused it, as the asker knew them.
    target_what = models.CharField(max_length=20, blank=True)
    target_cause = models.CharField(max_length=KEY_LENGTH, blank=True)
    name = models.CharField(max_length=60, blank=True)
    note = models.TextField(max_length=2000, blank=True)
    lore = models.JSONField(null=True)  # of a saved attack, as for `Action`
    asked_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    reason = models.CharField(max_length=200, blank=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="request_key")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.status})"


def asked_by(member: str | None) -> models.Q:
    """A member's own requests, those from before an import included."""
    return models.Q(signed=username_of(member))
