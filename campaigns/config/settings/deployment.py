"""Where this install lives and how it is reached."""

import os
from hashlib import sha256
from urllib.parse import urlsplit

from . import environment

DEBUG = False
DATA_DIR = environment.read_data_dir()
SECRET_KEY = environment.read_secret_key(DATA_DIR)
OPEN_SIGNUP = environment.read_switch("WOUNDCLOCK_OPEN_SIGNUP")
API_RATE = environment.read_count("WOUNDCLOCK_API_RATE", default=6000)  # a minute, for each token
PRIVATE_WEBHOOKS = environment.read_switch("WOUNDCLOCK_PRIVATE_WEBHOOKS")
DISCORD_APPLICATION_ID, DISCORD_PUBLIC_KEY = environment.read_discord_app()
DISCORD_API = "https://discord.com/api/v10"

PUBLIC_URL = environment.read_site_url()
# What links start with. Without a public address, `serve` puts the one it listens at here.
SITE_URL = PUBLIC_URL or "http://127.0.0.1:8000"

_site = urlsplit(SITE_URL)
_https = _site.scheme == "https"
SITE_HOST = f"[{_site.hostname}]" if "[" in _site.netloc else str(_site.hostname)

ALLOWED_HOSTS = [SITE_HOST, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

# The web server speaks plain HTTP, so an https address means that a proxy stands in front.
PROXY_COUNT = environment.read_count("WOUNDCLOCK_PROXIES", default=int(_https))
NINJA_NUM_PROXIES = 0  # the middleware has already put the client in REMOTE_ADDR

# Sites on one host share cookies, whatever their ports. So each install names its own.
COOKIE_PREFIX = "woundclock-" + sha256(b"cookies" + os.fsencode(SECRET_KEY)).hexdigest()[:6]
SESSION_COOKIE_NAME = f"{COOKIE_PREFIX}-sessionid"
CSRF_COOKIE_NAME = f"{COOKIE_PREFIX}-csrftoken"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_HOST = _site.netloc
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# HSTS for subdomains and preloading bind the operator's other sites, so they are not ours to set.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# For some seconds each day, Django takes a default time of 08:00 for a frozen "now".
SILENCED_SYSTEM_CHECKS += ["fields.W161"]
