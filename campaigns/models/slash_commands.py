"""What slash commands remember. It belongs to this server's Discord app, so no export has it."""

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.keys import KEY_LENGTH
from campaigns.models.membership import Membership
from campaigns.models.user import User

_ID_LENGTH = 20  # Discord's ids are 64-bit numbers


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
