from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.editions import InEditions
from campaigns.models.keys import KEY_LENGTH

# In the indexes, because SQLite reads through a long run to reach them in the row.
_SIFTED_BY = ("run_length", "added_in", "dropped_in")


class JournalEntry(InEditions):
    """One event, or a run of one character's routine events. Sheets put them into words."""

    IMPOSSIBLE = "no longer possible"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal", db_index=False)
    party = models.CharField(max_length=KEY_LENGTH)
    who = models.CharField(max_length=KEY_LENGTH, blank=True)
    audience = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=20)
    at = models.BigIntegerField()  # for a run, its last event
    entry = models.PositiveBigIntegerField(default=0)
    action = models.CharField(max_length=KEY_LENGTH, blank=True)  # its key; none for the clock's
    event = models.TextField(blank=True)

    run = models.TextField(blank=True)
    run_length = models.PositiveIntegerField(default=0)
    run_since = models.BigIntegerField(default=0)

    # If it no longer stands, by whom and why: "undone by gwen: he was roped".
    struck = models.CharField(max_length=400, blank=True)

    class Meta:
        verbose_name_plural = "journal entries"
        indexes = [
            models.Index(
                fields=["campaign", "at", "entry", "id", *_SIFTED_BY], name="journal_order"
            ),
            models.Index(
                fields=["campaign", "party", "at", "entry", "id", *_SIFTED_BY],
                name="journal_of_party",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} at {self.at}"
