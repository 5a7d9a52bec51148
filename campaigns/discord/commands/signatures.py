"""Telling Discord's requests from anyone else's."""

import time

from django.conf import settings
from django.http import HttpRequest, RawPostDataException
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

FRESH_SECONDS = 5 * 60  # either way, since two clocks never quite agree
SIGNED_HEADERS = ("HTTP_X_SIGNATURE_ED25519", "HTTP_X_SIGNATURE_TIMESTAMP")


def is_from_discord(request: HttpRequest, within: int = FRESH_SECONDS) -> bool:
    """Say whether a request was signed with the app's key, and within so many seconds."""
    signature, timestamp = (request.META.get(name, "") for name in SIGNED_HEADERS)
    key = VerifyKey(bytes.fromhex(settings.DISCORD_PUBLIC_KEY))
    try:
        key.verify(timestamp.encode() + request.body, bytes.fromhex(signature))
        return abs(int(time.time()) - int(timestamp)) <= within
    except (BadSignatureError, ValueError, RawPostDataException):  # the last, for an upload
        return False
