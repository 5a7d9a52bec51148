"""Readers for the addresses of servers. Every part of an address is honoured, or else refused."""

import os
import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from environ import Env

from .environment import read, read_url, refuse

Check = Callable[[str], object]

_SQLITE_OPTIONS: dict[str, Check] = {"timeout": str.isdecimal}
_DJANGO_OPTIONS: dict[str, Check] = {
    "conn_max_age": str.isdecimal,
    "disable_server_side_cursors": re.compile("True|False").fullmatch,
}
# Those that Celery and the cache both read, and read alike.
_REDIS_TLS_OPTIONS: dict[str, Check] = {
    "ssl_ca_certs": os.path.isfile,
    "ssl_certfile": os.path.isfile,
    "ssl_keyfile": os.path.isfile,
    "ssl_cert_reqs": re.compile("required|none").fullmatch,
    "ssl_check_hostname": re.compile("true|false", re.IGNORECASE).fullmatch,
}


def read_database() -> dict[str, Any] | None:
    name, example = "DATABASE_URL", "postgres://user:password@host/woundclock"
    if not (url := read_url(name, example, {"postgres", "postgresql", "sqlite"})):
        return None
    parts = urlsplit(url)
    if parts.path.strip("/") in ("", ":memory:"):
        refuse(name, "an address that ends in the name of a database")
    if parts.scheme != "sqlite":
        demand = "given only options that PostgreSQL knows, each once and with a value"
        _check_options(name, _postgres_options(url), demand)
    elif parts.netloc:
        refuse(name, "an address with no host, like sqlite:////srv/woundclock.sqlite3")
    else:
        _check_options(name, _SQLITE_OPTIONS, "given no option for SQLite but timeout=SECONDS")
    database: dict[str, Any] = Env.db_url_config(url)
    return database


def read_redis_url() -> str:
    name, example = "REDIS_URL", "redis://host:6379/0"
    for rival in ("CELERY_BROKER_URL", "CELERY_BROKER_READ_URL", "CELERY_BROKER_WRITE_URL"):
        if read(rival):
            refuse(rival, f"unset, or Celery would use it in place of {name}")
    if not (url := read_url(name, example, {"redis", "rediss"})):
        return ""
    parts = urlsplit(url)
    if not (parts.hostname and re.fullmatch("(/[0-9]*)?", parts.path)):
        refuse(name, f"an address like {example}, with a host and a database's number")
    if parts.scheme == "redis":
        _check_options(name, {}, "given no options after a “?”; for TLS, begin with rediss://")
    else:
        demand = (
            "given no options but ssl_ca_certs, ssl_certfile and ssl_keyfile (files that exist), "
            "ssl_cert_reqs (required or none) and ssl_check_hostname (true or false)"
        )
        _check_options(name, _REDIS_TLS_OPTIONS, demand)
    return parts.geturl()  # with its scheme in lower case


def read_email_url() -> str:
    name, example = "EMAIL_URL", "smtp+tls://user:password@host:587"
    if not (url := read_url(name, example, {"smtp", "smtp+tls", "smtp+ssl"})):
        return ""
    parts = urlsplit(url)
    if not parts.hostname or parts.path.strip("/"):
        refuse(name, f"an address like {example}, with nothing after the host and port")
    if bool(parts.username) != bool(parts.password):
        refuse(name, "given both a user and a password, or neither")
    if not unquote(parts.netloc).isascii():
        refuse(name, "given a user, password and host in ASCII, which is all that Python can send")
    demand = "given no options after a “?”; for TLS, begin with smtp+tls:// or smtp+ssl://"
    _check_options(name, {}, demand)
    return url


def _postgres_options(url: str) -> dict[str, Check]:
    from psycopg.pq import Conninfo  # slow to load, and the default install does without it

    parts = urlsplit(url)
    said = {
        "host": parts.hostname,
        "port": parts.port,
        "user": parts.username,
        "password": parts.password,
    }
    # Django would put the rest of the address, or a value of its own, in place of these.
    overruled = {"dbname", "client_encoding", *filter(said.get, said)}
    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    return dict.fromkeys(known - overruled, bool) | _DJANGO_OPTIONS


def _check_options(name: str, checks: Mapping[str, Check], demand: str) -> None:
    """Refuse an address with an option that would not be honoured.

    The wrong option is not quoted, because it may be the tail of a password.
    """
    options = parse_qsl(urlsplit(read(name)).query, keep_blank_values=True)
    repeated = len(dict(options)) < len(options)
    if repeated or not all(key in checks and checks[key](value) for key, value in options):
        refuse(name, demand)
