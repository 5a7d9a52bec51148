"""Readers for the operator's settings. Each refuses a wrong one in a line that quotes no secret."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NoReturn
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

MIN_KEY_LENGTH = 50
_SWITCH = {"true": True, "yes": True, "on": True, "1": True}
_SWITCH |= {"false": False, "no": False, "off": False, "0": False}


def refuse(name: str, demand: str) -> NoReturn:
    raise ImproperlyConfigured(f"{name} must be {demand}.")


def read(name: str) -> str:
    """An empty value counts as unset, because that is what compose files pass for one."""
    return os.environ.get(name, "").strip()


def read_switch(name: str) -> bool:
    word = read(name).lower() or "false"
    if word not in _SWITCH:
        refuse(name, "true or false")
    return _SWITCH[word]


def read_count(name: str, default: int) -> int:
    digits = read(name) or str(default)
    if not digits.isdecimal():
        refuse(name, "a whole number, 0 or more")
    return int(digits)


def read_url(name: str, example: str, schemes: set[str]) -> str:
    url = read(name)
    if "#" in url:
        refuse(name, "an address without a “#”; in a password, write %23 for it")
    with suppress(ValueError):
        if not url or _is_usable(urlsplit(url), schemes):
            return url
    refuse(name, f"an address like {example}")


def _is_usable(parts: SplitResult, schemes: set[str]) -> bool:
    # Asking for the port is what checks it.
    return parts.scheme in schemes and parts.port != 0 and bool(parts.hostname or parts.path)


def read_site_url() -> str:
    example = "https://clock.example.org"
    parts = urlsplit(read_url("WOUNDCLOCK_URL", example, {"http", "https"}).lower())
    if not parts.scheme:
        return ""
    if not parts.hostname or parts.path.strip("/") or parts.query or "@" in parts.netloc:
        refuse("WOUNDCLOCK_URL", f"an address like {example}, with nothing after the host and port")
    return f"{parts.scheme}://{parts.netloc}"


def read_data_dir() -> Path:
    folder = Path(read("WOUNDCLOCK_DATA_DIR") or user_data_path("woundclock")).expanduser()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        refuse("WOUNDCLOCK_DATA_DIR", f"a folder that can be written to, which {folder} is not")
    return folder.resolve()


def read_secret_key(data_dir: Path) -> str:
    name, key = "WOUNDCLOCK_SECRET_KEY", read("WOUNDCLOCK_SECRET_KEY")
    if not key:
        name, key = str(data_dir / "secret_key"), _kept_key(data_dir / "secret_key")
    if len(key) < MIN_KEY_LENGTH:
        refuse(name, f"at least {MIN_KEY_LENGTH} random characters")
    return key


def _kept_key(path: Path) -> str:
    if not path.exists():
        # A link appears whole or not at all, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(MIN_KEY_LENGTH))
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path.read_text().strip()
