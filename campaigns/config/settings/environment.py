"""Readers for the operator's settings. Each refuses a wrong one in a line that quotes no secret."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.utils import unquote
from ipaddress import IPv6Address
from pathlib import Path
from typing import NoReturn
from urllib.parse import SplitResult, urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

MIN_KEY_LENGTH = 50
_USUAL_PORTS = {"http": 80, "https": 443}
_SWITCH = {"true": True, "yes": True, "on": True, "1": True}
_SWITCH |= {"false": False, "no": False, "off": False, "0": False}


def refuse(name: str, demand: str) -> NoReturn:
    raise ImproperlyConfigured(f"{name} must be {demand}.")


def read(name: str) -> str:
    """Read a setting from the environment.

    An empty value counts as unset, because that is what compose files pass for one.
    """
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
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{_as_browsers_send(parts.hostname.removesuffix('.'))}{port}"


def _as_browsers_send(host: str) -> str:
    with suppress(ValueError):
        if ":" in host:
            return f"[{IPv6Address(host)}]"
        host = host if host.isascii() else idna.encode(host, uts46=True).decode()
        if re.fullmatch(r"([a-z0-9-]+\.)*[a-z0-9-]+", host):
            return host
    refuse("WOUNDCLOCK_URL", "given a host name of letters, digits, hyphens and dots, with no “_”")


def read_sender() -> str:
    """Read the sender's address as a header needs it: a name with a comma in it is quoted."""
    name = "WOUNDCLOCK_EMAIL_FROM"
    if not (sender := read(name)):
        return ""
    named = re.fullmatch("([^<>]*)<([^<>]+)>", sender)
    who, address = named.groups() if named else ("", sender)
    with suppress(ValueError, IndexError, HeaderParseError):  # its parser raises all three
        mailbox = Address(unquote(who.strip()), addr_spec=address)
        if mailbox.username.isascii() and mailbox.domain.encode("idna"):
            return str(mailbox)
    refuse(name, "one address, like clock@example.org or Woundclock <clock@example.org>")


def read_discord_app() -> tuple[str, str]:
    """Read the id and public key of the app behind slash commands: both, or neither."""
    names = "WOUNDCLOCK_DISCORD_APPLICATION_ID", "WOUNDCLOCK_DISCORD_PUBLIC_KEY"
    application, key = map(read, names)
    if (application or key) and not re.fullmatch("[0-9]{1,20}", application):
        refuse(names[0], "the number on the Discord app’s General Information page")
    if application and not re.fullmatch("[0-9a-fA-F]{64}", key):
        refuse(names[1], "the 64 hex digits on the Discord app’s General Information page")
    return application, key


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
        name = str(data_dir / "secret_key")
        try:
            key = _kept_key(Path(name))
        except (OSError, UnicodeError) as error:
            refuse(name, f"a text file that Woundclock can make and read ({error})")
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
