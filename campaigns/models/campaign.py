import datetime
from collections.abc import Mapping
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from campaigns.models.keys import KEY_LENGTH, new_key, new_secret
from campaigns.models.request_sorts import harmless_sorts
from campaigns.timekeeping.calendars import Calendar, calendar_for
from rules.quantities.durations import HOUR, Units
from rules.ruleset import Ruleset
from rules.rulesets import RULESETS
from rules.step import Step
from rules.steps import read_step
from rules.wording import Vocabulary

RESTORABLE_FOR = datetime.timedelta(days=30)


def ruleset_choices() -> dict[str, str]:
    """A function, so that a new ruleset needs no migration."""
    return {name: ruleset.title for name, ruleset in RULESETS.items()}


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=KEY_LENGTH, default=new_key, editable=False)
    name = models.CharField(max_length=80)
    ruleset = models.CharField(max_length=20, choices=ruleset_choices, default="totte")
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    archived_at = models.DateTimeField(null=True, editable=False)
    deleted_at = models.DateTimeField(null=True, editable=False)

    start_time = models.TimeField("starting time", default=datetime.time(8))
    dawn = models.TimeField(default=datetime.time(6))
    round_length = models.PositiveIntegerField(
        default=20, validators=[MinValueValidator(1), MaxValueValidator(HOUR)]
    )
    calendar = models.JSONField(default=dict, editable=False)
    safety_stop = models.BooleanField(default=True)
    open_party = models.BooleanField("players see each other's health", default=True)
    open_figures = models.BooleanField(
        "penalties, points and diagnosed ailments are public", default=False
    )
    players_claim = models.BooleanField(
        "players can claim a character who has no player", default=False
    )
    imperial = models.BooleanField("show feet and pounds", default=False)
    points_name = models.CharField(max_length=30, default="Damage Points")
    endurance_name = models.CharField(max_length=30, default="Endurance")
    # The sorts of player's request that need no approval.
    applied_at_once = models.JSONField(default=harmless_sorts, blank=True)

    seed = models.CharField(max_length=64, default=new_secret, editable=False)
    # The log's current outcome, as `rules.storage` stores it.
    state = models.TextField(editable=False)
    # Rises with every write, so that a poll can tell in one query that nothing is new.
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    # Rises with every action and correction: the order of entry, and what dates a preview.
    log_version = models.PositiveBigIntegerField(default=0, editable=False)
    # Which rows of its journal and rolls count: see `services.history.editions`.
    edition = models.PositiveBigIntegerField(default=0, editable=False)
    # The newest edition that was begun, until what it left over has been cleared away.
    last_draft = models.PositiveBigIntegerField(null=True, editable=False)
    last_checkpoint = models.PositiveIntegerField(default=0, editable=False)
    work_since_checkpoint = models.PositiveIntegerField(default=0, editable=False)
    # The bytes that its log and journal take, as `services.campaign.size` counts them.
    size = models.BigIntegerField(default=0, editable=False)
    rolls_recorded = models.BigIntegerField(default=0, editable=False)
    # No replay tells a struck line again, so this is how `verify` notices that one is missing.
    lines_struck = models.BigIntegerField(default=0, editable=False)
    # The real moment at which one of its clocks next needs settling.
    due_at = models.DateTimeField(null=True, editable=False, db_index=True)
    visited_at = models.DateTimeField(default=timezone.now, editable=False)

    # What a skip or a catch-up has brought so far, kept for one alert at its end.
    untold = models.TextField(blank=True, editable=False)
    # The real moment at which a worker should next look ahead for dangers.
    early_warning_at = models.DateTimeField(null=True, editable=False, db_index=True)

    def __str__(self) -> str:
        return self.name

    def has_logged(self, key: str) -> bool:
        return self.actions.filter(key=key).exists()

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.ruleset]

    @property
    def words(self) -> Vocabulary:
        return Vocabulary(
            self.imperial, self.points_name, self.endurance_name, phrases=self.rules.phrases
        )

    @property
    def dates(self) -> Calendar:
        return calendar_for(self.calendar, self.start_time, self.dawn, self.round_length)

    @property
    def units(self) -> Units:
        """How long its rounds, weeks, months and years are."""
        return self.dates.units

    def read_step(self, fields: Mapping[str, Any]) -> Step:
        """Read a step as it was typed at this table: by its rules, and in its units of time."""
        return read_step(self.ruleset, fields, self.units)
