from datetime import datetime
from functools import cached_property

import msgspec
from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.keys import KEY_LENGTH, new_key
from campaigns.models.user import User
from campaigns.timekeeping.pace import Pace, dump_pace, load_pace
from rules.stops import Stop


class Party(models.Model):
    """A party's name and how its clock moves. The time it shows is the rules' own."""

    class Pause(models.TextChoices):
        FIGHT = "fight", "paused for the fight"
        IDLE = "idle", "paused after 30 days without a visit"
        END = "end", "paused at its set end"
        FULL = "full", "paused at the campaign's storage limit"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="parties")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    name = models.CharField(max_length=60, default="The party")

    pace_data = models.JSONField(null=True)  # none for a manual clock
    # The GM wants it to run. It may still stand, for a skip or the safety stop.
    running = models.BooleanField(default=False)
    # Set only while it moves, so that time spent standing can never be charged.
    anchor_real = models.DateTimeField(null=True)
    anchor_game = models.BigIntegerField(default=0)
    paused_for = models.CharField(max_length=10, choices=Pause, blank=True)

    skip_from = models.BigIntegerField(default=0)
    skip_to = models.BigIntegerField(null=True)
    # The key under which it will be logged; none while a running clock is held.
    skip_key = models.CharField(max_length=KEY_LENGTH, blank=True)
    skip_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    only_death_stops = models.BooleanField(default=False)

    # The key of the party that it is being carried forward to join.
    joining = models.CharField(max_length=KEY_LENGTH, blank=True)

    held = models.BooleanField(default=False)
    # While held, the dangers that still stand; after it, those that the GM has let happen.
    stops_data = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "parties"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="party_key")]

    def __str__(self) -> str:
        return self.name

    def is_called(self, name: str) -> bool:
        return self.name.casefold().split() == name.casefold().split()

    @cached_property
    def pace(self) -> Pace | None:
        return load_pace(self.pace_data) if self.pace_data else None

    def set_pace(self, pace: Pace | None) -> None:
        self.pace, self.pace_data = pace, dump_pace(pace) if pace else None

    @property
    def stops(self) -> list[Stop]:
        return msgspec.convert(self.stops_data, list[Stop]) if self.stops_data else []

    @stops.setter
    def stops(self, stops: list[Stop]) -> None:
        self.stops_data = msgspec.to_builtins(stops)

    @property
    def skipping(self) -> bool:
        return self.skip_to is not None and not self.held

    def game_time_at(self, moment: datetime) -> int | None:
        """Where a moving clock has got to by then."""
        if not (self.pace and self.anchor_real):
            return None
        return self.anchor_game + self.pace.gained(self.anchor_real, moment)

    def real_time_of(self, second: int, horizon: datetime) -> datetime | None:
        """Work out when a moving clock will reach a game second, if it will before `horizon`."""
        if not (self.pace and self.anchor_real):
            return None
        return self.pace.reaches(self.anchor_real, second - self.anchor_game, horizon=horizon)
