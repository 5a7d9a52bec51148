"""Proof that beat and a worker are both alive. It is in the cache, to spare the database."""

from django.core.cache import cache

LATELY_SECONDS = 30


def record() -> None:
    cache.set("heartbeat", True, LATELY_SECONDS)


def heard_lately() -> bool:
    return cache.has_key("heartbeat")
