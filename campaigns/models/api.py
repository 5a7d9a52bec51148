from django.db import models
from django.utils import timezone

from campaigns.models.keys import KEY_LENGTH, new_key
from campaigns.models.membership import Membership
from campaigns.models.user import User


class Token(models.Model):
    """Lets a program act as its user. The secret is shown once, and only its digest is kept."""

    id = models.CharField(primary_key=True, max_length=KEY_LENGTH, default=new_key, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    used_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return self.name


class Receipt(models.Model):
    """The answer to a request that came with an idempotency key, kept for its repeats."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    request_digest = models.CharField(max_length=64)
    answer = models.TextField()
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="receipt_key")]

    def __str__(self) -> str:
        return self.key
