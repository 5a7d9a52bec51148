from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.keys import KEY_LENGTH, new_key
from campaigns.models.membership import Membership


class Character(models.Model):
    """What lives beside the log. Scores and health are the rules' own, under the same key."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    name = models.CharField(max_length=60)
    player = models.ForeignKey(
        Membership, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    gm_notes = models.TextField("GM's notes", max_length=5000, blank=True)
    foe_kind = models.CharField(max_length=KEY_LENGTH, blank=True, editable=False)  # its key

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="character_key")]

    def __str__(self) -> str:
        return self.name
