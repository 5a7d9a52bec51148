"""What people are told, how they chose to hear it, and what is still to be sent."""

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.keys import KEY_LENGTH
from campaigns.models.membership import Membership


class Topic(models.TextChoices):
    STOP = "stop", "The clock stops"
    DANGER = "danger", "Someone is going down"
    SYMPTOMS = "symptoms", "Symptoms appear"
    SUPPLIES = "supplies", "Supplies run out"
    REQUEST = "request", "A request waits, or is answered"
    CORRECTION = "correction", "The past is corrected"


class DigestReader(models.Model):
    """A person or a channel, either of which can get the digest."""

    digest_hour = models.PositiveSmallIntegerField(null=True)  # none for no digest
    bookmarks = models.JSONField(default=dict)  # by party, where the last digest left off

    class Meta:
        abstract = True


class Subscription(DigestReader):
    """What one person does not need telling in one campaign. Without one, they hear it all."""

    member = models.OneToOneField(Membership, models.CASCADE, primary_key=True)
    muted_in_app = models.JSONField(default=list)
    muted_by_email = models.JSONField(default=list)
    # The dangers that they have been warned of, each with the game second that it was foreseen for.
    warned = models.JSONField(default=dict)
    mention = models.CharField(max_length=20, blank=True)  # their Discord user id, if they ask

    def __str__(self) -> str:
        return f"Alerts of {self.member}"


class Gathering(models.Model):
    """A campaign that has status messages or digests. A round looks at it if it has changed."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    revision = models.PositiveBigIntegerField(default=0)  # the campaign's, at the last look
    due_at = models.DateTimeField(db_index=True)  # when to look even if it has not

    def __str__(self) -> str:
        return f"Gathering for {self.campaign}"


class Alert(models.Model):
    """A message in the app."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="alerts")
    facts = models.JSONField()  # see `sheets.alerts.facts`
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Alert for {self.member}"


class Dispatch(models.Model):
    """The outbox: an email or a post. It is deleted only once it is delivered or given up."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="outbox")
    member = models.ForeignKey(Membership, models.CASCADE, null=True)  # none for a channel
    channel = models.CharField(max_length=KEY_LENGTH, blank=True)  # its webhook's `party`
    facts = models.JSONField(default=list)  # of an alert; see `sheets.alerts.facts`
    text = models.TextField(blank=True)  # of anything else, as it is to be sent
    is_status = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "dispatches"

    def __str__(self) -> str:
        return f"Dispatch to {self.member or self.campaign}"
