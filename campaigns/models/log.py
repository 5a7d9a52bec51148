"""The log of actions, the rolls made so far, and the checkpoints from which it is replayed."""

import zlib

from django.db import models
from django.utils import timezone
from msgspec import json

from campaigns.models.campaign import Campaign
from campaigns.models.editions import InEditions
from campaigns.models.keys import KEY_LENGTH
from campaigns.models.user import User
from rules.common.plans import EVERYONE
from rules.quantities.dice import Rolls
from rules.quantities.fields import FROM_STORAGE
from rules.step import Step, StepFields
from rules.steps import read_step


class Action(models.Model):
    """One thing that someone entered: a step of the rules for each character it concerns."""

    REGROUPINGS = ("split", "merge")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="actions", db_index=False)
    # Kept through amendment and export. It names the action's dice and the harm that it does.
    key = models.CharField(max_length=KEY_LENGTH)
    party = models.CharField(max_length=KEY_LENGTH)
    # Its own party, while a correction has moved it to another along with its characters.
    entered_in = models.CharField(max_length=KEY_LENGTH, blank=True)
    at = models.BigIntegerField()
    entry = models.PositiveBigIntegerField()  # the order within one game second
    do = models.CharField(max_length=20)
    steps = models.JSONField()
    rolls = models.JSONField(default=dict)
    undone = models.BooleanField(default=False)
    # Why a correction has made it impossible, for as long as it is: a `Fact`, as JSON.
    dormant = models.TextField(blank=True)
    # The characters for whom it is impossible, if it still stands for others.
    dormant_for = models.JSONField(default=list)
    late = models.BooleanField(default=False)  # it was backdated
    scheduled = models.BooleanField(default=False)  # a skip that a scheduled clock made by itself

    # No rule reads what follows, so it can be edited or withdrawn without a replay.
    name = models.CharField(max_length=60, blank=True)
    note = models.TextField(max_length=2000, blank=True)
    link = models.URLField(max_length=500, blank=True)
    # From the catalog: symptoms, severe_symptoms, antidote and antidote_factor.
    lore = models.JSONField(null=True)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    signed = models.CharField(max_length=150, blank=True)  # outlasts an export, unlike `author`
    # A player asked for it, so its note is their own remark.
    requested = models.BooleanField(default=False)
    # For a note to one character's player: their username, once the character has a player.
    addressee = models.CharField(max_length=150, blank=True)
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="action_key")]
        indexes = [
            models.Index(fields=["campaign", "at", "entry"], name="log_order"),
            models.Index(fields=["campaign", "do"], name="log_sorts"),
            models.Index(fields=["campaign", "party", "at", "entry"], name="log_of_party"),
        ]

    def __str__(self) -> str:
        return f"{self.do} {self.name}".strip()

    @property
    def position(self) -> tuple[int, int]:
        return self.at, self.entry

    @property
    def held_steps(self) -> list[StepFields]:
        """The steps that a plan holds for later, or any other action's own."""
        steps: list[StepFields] = (
            self.steps[0].get("steps", []) if self.do == "plan" else self.steps
        )
        return steps

    @property
    def characters(self) -> list[str]:
        """The keys of those whom it concerns."""
        named = [step["who"] for step in self.held_steps if step.get("who") not in (None, EVERYONE)]
        return list(dict.fromkeys(self.steps[0].get("members") or named))

    def read_steps(self, ruleset: str) -> list[Step]:
        return [read_step(ruleset, {**step, "id": self.key}, FROM_STORAGE) for step in self.steps]


class Correction(models.Model):
    """Who changed the past, and why. Nothing is erased: this holds what stood before."""

    class Kind(models.TextChoices):
        UNDO = "undo", "undone"
        REDO = "redo", "restored"
        AMEND = "amend", "amended"
        BACKDATE = "backdate", "entered late"

    action = models.ForeignKey(Action, models.CASCADE, related_name="corrections")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=200, blank=True)
    former = models.JSONField(null=True)  # for an amendment: the action's time and steps
    # For each clock that it changed: the time before, and the time after or none if it ended.
    clocks = models.JSONField(default=dict)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    signed = models.CharField(max_length=150, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.action} {self.caption}"

    @property
    def caption(self) -> str:
        done = f"{self.get_kind_display()} by {self.signed or 'the GM'}"
        return f"{done}: {self.reason}" if self.reason else done


class SealReason(models.TextChoices):
    RULES = "rules", "an upgrade changed the rules"
    TOO_LONG = "too_long", "it was too long to replay"
    TOO_LARGE = "too_large", "it was too large for its export file to hold in full"


class Checkpoint(models.Model):
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="checkpoints", db_index=False
    )
    number = models.PositiveIntegerField()
    # For each party, the game second and log entry that it had reached.
    positions = models.JSONField()
    # Nothing earlier can be replayed.
    sealed = models.BooleanField(default=False)
    sealed_because = models.CharField(max_length=10, choices=SealReason, default=SealReason.RULES)
    packed_state = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="checkpoint_number")
        ]

    def __str__(self) -> str:
        return f"checkpoint {self.number}"

    @property
    def state(self) -> str:
        """The campaign's state, as `rules.storage` stores it."""
        return zlib.decompress(self.packed_state).decode()

    @state.setter
    def state(self, text: str) -> None:
        self.packed_state = zlib.compress(text.encode())


class RollBatch(InEditions):
    """Dice that were rolled together, by name."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls", db_index=False)
    party = models.CharField(max_length=KEY_LENGTH, blank=True)  # 0.1.0 did not record it
    after_checkpoint = models.PositiveIntegerField()
    # The campaign's own seed gives them all again, as it does not those of an imported file.
    from_seed = models.BooleanField(default=False)
    # Zero stands for rolls that were left off the record, which was too long for an export.
    count = models.PositiveIntegerField(default=0)
    packed_results = models.BinaryField()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "party", "after_checkpoint"], name="rolls_of_party"),
            models.Index(fields=["campaign", "after_checkpoint"], name="rolls_order"),
        ]

    def __str__(self) -> str:
        return f"{self.count} rolls"

    @property
    def results(self) -> Rolls:
        return json.decode(zlib.decompress(self.packed_results), type=Rolls)

    @results.setter
    def results(self, rolls: Rolls) -> None:
        self.count, self.packed_results = len(rolls), zlib.compress(json.encode(rolls), level=1)
