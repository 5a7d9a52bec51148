from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.keys import KEY_LENGTH, new_key


class FoeKind(models.Model):
    """A kind of foe that a campaign remembers. All foes of the kind share its attacks."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="foe_kinds", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    name = models.CharField(max_length=60)
    scores = models.JSONField(default=dict)  # only those that differ from the ruleset's usual ones

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="foe_kind_key")]

    def __str__(self) -> str:
        return self.name


class SavedAttack(models.Model):
    """A step of the rules that is kept ready to aim. The log holds a copy of each use."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="attacks", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    owner = models.CharField(max_length=KEY_LENGTH)  # the key of a character or of a kind of foe
    name = models.CharField(max_length=60)
    step = models.JSONField()  # as `AttackStep.unaimed` gives it
    lore = models.JSONField(null=True)  # as for `Action`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="attack_key")]
        indexes = [models.Index(fields=["campaign", "owner"], name="attack_owner")]

    def __str__(self) -> str:
        return self.name
