"""Telling Discord's requests from anyone else's."""

import time

from django.conf import settings
from django.http import HttpRequest, RawPostDataException
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

FRESH_SECONDS = 5 * 60  # either way, since two clocks never quite agree


def is_from_discord(request: HttpRequest) -> bool:
    """Say whether a request was signed with the app's key, and lately."""
    signature = request.headers.get("X-Signature-Ed25519", "")
    timestamp = request.headers.get("X-Signature-Timestamp", "")
    key = VerifyKey(bytes.fromhex(settings.DISCORD_PUBLIC_KEY))
    try:
        key.verify(timestamp.encode() + request.body, bytes.fromhex(signature))
        return abs(int(time.time()) - int(timestamp)) <= FRESH_SECONDS
    except (BadSignatureError, ValueError, RawPostDataException):  # the last, for an upload
        return False
