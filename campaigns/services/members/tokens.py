"""Personal tokens for the API."""

from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from campaigns.models import Token, User
from campaigns.models.keys import derived_key, new_key, new_secret
from campaigns.services.errors import Refusal

MOST_TOKENS = 20
_PREFIX = "woundclock_"  # so that a leaked one can be told for what it is
_USE_NOTED_EVERY = timedelta(hours=1)


@transaction.atomic
def make_token(user: User, name: str, key: str = "") -> str:
    """Make an API token.

    Returns the secret, which cannot be had again. One `key` and name make one token.
    """
    User.objects.select_for_update().get(pk=user.pk)  # so that a repeat waits for the first
    token_id = derived_key(key or new_key(), (user.pk, name))
    if user.tokens.filter(pk=token_id).exists():
        advice = "If you did not copy it, revoke it and make another."
        raise Refusal(f"This token is made already, and is not shown again. {advice}", "name")
    if user.tokens.count() >= MOST_TOKENS:
        raise Refusal(f"You can have {MOST_TOKENS} tokens. Revoke one first.", "name")
    secret = _PREFIX + new_secret()
    user.tokens.create(id=token_id, name=name, digest=_digest(secret))
    return secret


def revoke_token(user: User, token_id: str) -> None:
    user.tokens.filter(pk=token_id).delete()


def use_token(secret: str) -> Token | None:
    tokens = Token.objects.select_related("user")
    try:
        token = tokens.get(digest=_digest(secret), user__is_active=True)
    except Token.DoesNotExist:
        return None
    now = timezone.now()
    if token.used_at is None or now - token.used_at > _USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def _digest(secret: str) -> str:
    """Hash a token for storing.

    A fast hash will do: 192 random bits cannot be guessed at any speed.
    """
    return sha256(secret.encode()).hexdigest()
