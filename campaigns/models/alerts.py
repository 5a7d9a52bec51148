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


class Webhook(DigestReader):
    """A channel of a campaign's. Whoever has the address can post there, so it is a secret."""

    LONGEST_ADDRESS = 500

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="webhooks")
    party = models.CharField(max_length=KEY_LENGTH, blank=True)  # none for the main channel
    address = models.CharField(max_length=LONGEST_ADDRESS)
    muted = models.JSONField(default=list)
    trouble = models.CharField(max_length=200, blank=True)  # of the last try, in words for the GM
    reported = models.BooleanField(default=False)  # to the GMs, since a post last got through
    dead = models.BooleanField(default=False)
    resting_until = models.DateTimeField(null=True)  # for Discord's rate limit

    open_to_players = models.BooleanField(default=False)
    keeps_status = models.BooleanField(default=False)
    status_message = models.CharField(max_length=20, blank=True)  # Discord's id for it
    status_stamp = models.CharField(max_length=64, blank=True)  # of its latest text

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "party"], name="one_channel")]

    def __str__(self) -> str:
        return f"Webhook of {self.campaign}"


class Gathering(models.Model):
    """When a campaign's status messages and digests are next looked at, if it has any."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    due_at = models.DateTimeField(db_index=True)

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
