"""What is remembered for Discord. It is secret, or this server's own, so no export has it."""

from django.db import models
from django.utils import timezone

from campaigns.models.alerts import DigestReader
from campaigns.models.campaign import Campaign
from campaigns.models.keys import KEY_LENGTH
from campaigns.models.membership import Membership
from campaigns.models.user import User

_ID_LENGTH = 20  # Discord's ids are 64-bit numbers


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
    # Of the main channel: whether it takes the posts of parties that have no channel of their own,
    # and the parties that it last found apart.
    shares_splits = models.BooleanField(default=False)
    apart = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "party"], name="one_channel")]

    def __str__(self) -> str:
        return f"Webhook of {self.campaign}"


class StatusMessage(models.Model):
    """A message that shows a channel's status or, if that is long, a part of it."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="status_messages")
    discord_id = models.CharField(max_length=_ID_LENGTH, blank=True)  # if the receiver gave one
    stamp = models.CharField(max_length=64, blank=True)  # of its text, if that is certain
    seen_at = models.DateTimeField(default=timezone.now)  # when it was last known to be there

    class Meta:
        ordering = ["pk"]  # as in the channel

    def __str__(self) -> str:
        return f"Status in {self.webhook}"


class DiscordAccount(models.Model):
    """Lets a person on Discord act as a user."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    discord_id = models.CharField(max_length=_ID_LENGTH, unique=True)
    name = models.CharField(max_length=100)
    # The one that their commands mean outside a bound channel.
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="+")
    news = models.JSONField(default=dict)  # where /news last began and ended, for each party

    def __str__(self) -> str:
        return self.name


class LinkOffer(models.Model):
    """A one-time link that makes a `DiscordAccount`. Only the digest of its secret is kept."""

    discord_id = models.CharField(primary_key=True, max_length=_ID_LENGTH)
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Link for {self.name}"


class BoundChannel(models.Model):
    """A channel or thread in which what one party knows may be said aloud."""

    id = models.CharField(primary_key=True, max_length=_ID_LENGTH)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="bound_channels")
    party = models.CharField(max_length=KEY_LENGTH)
    entry = models.PositiveBigIntegerField(default=0)  # the log's latest, when it was bound
    news = models.JSONField(default=dict)  # as for an account, of the news that was shared here

    def __str__(self) -> str:
        return f"Channel of {self.campaign}"


class UnconfirmedCommand(models.Model):
    """A command that waits for its sender to press a button, which is too small to hold it."""

    key = models.CharField(primary_key=True, max_length=KEY_LENGTH)  # of its action
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    name = models.CharField(max_length=32)
    options = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"/{self.name}"
