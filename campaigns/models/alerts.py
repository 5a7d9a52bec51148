"""What people are told, how they chose to hear it, and what is still to be sent."""

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.membership import Membership


class Topic(models.TextChoices):
    STOP = "stop", "The clock stops"
    DANGER = "danger", "Someone is going down"
    SYMPTOMS = "symptoms", "Symptoms appear"
    SUPPLIES = "supplies", "Supplies run out"
    REQUEST = "request", "A request waits, or is answered"
    CORRECTION = "correction", "The past is corrected"


class Subscription(models.Model):
    """What one person does not need telling in one campaign. Without one, they hear it all."""

    member = models.OneToOneField(Membership, models.CASCADE, primary_key=True)
    muted_in_app = models.JSONField(default=list)
    muted_by_email = models.JSONField(default=list)
    # The dangers that they have been warned of, each with the game second that it was foreseen for.
    warned = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Alerts of {self.member}"


class Webhook(models.Model):
    """A campaign's shared channel. Whoever has the address can post there, so it is a secret."""

    LONGEST_ADDRESS = 500

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    address = models.CharField(max_length=LONGEST_ADDRESS)
    muted = models.JSONField(default=list)
    trouble = models.CharField(max_length=200, blank=True)  # of the last try, in words for the GM
    reported = models.BooleanField(default=False)  # to the GMs, since a post last got through
    dead = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Webhook of {self.campaign}"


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
    member = models.ForeignKey(Membership, models.CASCADE, null=True)  # none for the shared channel
    facts = models.JSONField()  # see `sheets.alerts.facts`
    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "dispatches"

    def __str__(self) -> str:
        return f"Dispatch to {self.member or self.campaign}"
