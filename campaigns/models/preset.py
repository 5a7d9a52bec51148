from django.db import models

from campaigns.models.campaign import Campaign, ruleset_choices
from campaigns.models.keys import KEY_LENGTH, new_key


class SavedPreset(models.Model):
    """Weather or a place that a GM has saved. Beginning it copies it into an action."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="presets", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    # A campaign can change ruleset before play, and another's weather is of other types.
    ruleset = models.CharField(max_length=20, choices=ruleset_choices)
    name = models.CharField(max_length=60)
    step = models.JSONField()  # a `situation` step, without its `who`
    lore = models.JSONField(null=True)  # as an action's

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="preset_key")]

    def __str__(self) -> str:
        return self.name
