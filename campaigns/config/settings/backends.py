"""The database, the cache and queue, and email: built in unless the operator names a server."""

from typing import Any

from environ import Env

from . import environment, servers
from .deployment import DATA_DIR, SITE_HOST

_database: dict[str, Any] = servers.read_database() or {
    "ENGINE": Env.DB_SCHEMES["sqlite"],
    "NAME": DATA_DIR / "woundclock.sqlite3",
}
if _database["ENGINE"] == Env.DB_SCHEMES["sqlite"]:
    _options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
        "PRAGMA temp_store=MEMORY",  # so that sorting for an export needs no room on a disk
    }
else:
    _options = {"connect_timeout": 5}
    # Behind a pooler such as PgBouncer, the next query may go where the cursor is not.
    _database.setdefault("DISABLE_SERVER_SIDE_CURSORS", True)
_database["OPTIONS"] = _options | _database.get("OPTIONS", {})
DATABASES = {"default": {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True} | _database}

REDIS_URL = servers.read_redis_url()
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "woundclock",
        "OPTIONS": {"socket_connect_timeout": 2, "socket_timeout": 2},
    }
    if REDIS_URL
    else {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        # With Django's 300, one sweep's claims would push out the rate limits.
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

_email_url = servers.read_email_url()
SENDS_EMAIL = bool(_email_url)
# Without a mail server, messages are printed where only the operator sees them.
globals().update(Env.email_url_config(_email_url or "consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.read_sender() or f"woundclock@{SITE_HOST}"

# The most that one campaign may store in the database.
CAMPAIGN_MEGABYTES = environment.read_count("WOUNDCLOCK_CAMPAIGN_MB", default=500)
