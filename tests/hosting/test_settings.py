import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaigns import __version__
from campaigns.config.settings import environment, servers


def settings_of(install, *names):
    values = f"[getattr(settings, name) for name in {names}]"
    code = f"import json; from django.conf import settings; print(json.dumps({values}))"
    return json.loads(install.python(code))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("WOUNDCLOCK_URL", "clock.example.org"),
        ("WOUNDCLOCK_URL", "https://example.org/clock"),
        ("WOUNDCLOCK_URL", "https://example.org:port"),
        ("WOUNDCLOCK_DATA_DIR", f"{__file__}/data"),
        ("WOUNDCLOCK_SECRET_KEY", "hunter2"),
        ("WOUNDCLOCK_OPEN_SIGNUP", "maybe"),
        ("WOUNDCLOCK_PROXIES", "-1"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/woundclock"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1/"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("EMAIL_URL", "imap://me:hunter2@127.0.0.1"),
        ("EMAIL_URL", "smtp://me:hunter2@127.0.0.1:587?tls=True"),
    ],
)
def test_a_wrong_setting_stops_start_up_in_one_line_without_secrets(install, name, value):
    install.env[name] = value
    done = install.run("check", check=False)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.startswith(f"{name} must be ")
    assert "hunter2" not in line


READERS = {
    "WOUNDCLOCK_URL": environment.read_site_url,
    "DATABASE_URL": servers.read_database,
    "REDIS_URL": servers.read_redis_url,
    "CELERY_BROKER_URL": servers.read_redis_url,
    "EMAIL_URL": servers.read_email_url,
}


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("WOUNDCLOCK_URL", "https:///", "nothing after the host"),
        ("EMAIL_URL", "smtp://me:hunter2@127.0.0.1?tls=True", "smtp+tls://"),
        ("EMAIL_URL", "smtp://me:1?hunter2@127.0.0.1", "no options"),
        ("EMAIL_URL", "smtp://me:1#hunter2@127.0.0.1", "%23"),
        ("EMAIL_URL", "smtp://:hunter2@127.0.0.1", "both a user and a password"),
        ("EMAIL_URL", "smtp://127.0.0.1/tls", "nothing after the host"),
        ("REDIS_URL", "redis://127.0.0.1/one", "a database's number"),
        ("REDIS_URL", "redis:///0", "with a host"),
        ("REDIS_URL", "redis://127.0.0.1/0?ssl_cert_reqs=required", "rediss://"),
        ("REDIS_URL", "rediss://127.0.0.1/0?db=3", "no options but"),
        ("REDIS_URL", "rediss://127.0.0.1/0?ssl_check_hostname=0", "true or false"),
        ("REDIS_URL", "rediss://127.0.0.1/0?ssl_ca_certs=missing.pem", "files that exist"),
        ("CELERY_BROKER_URL", "redis://127.0.0.1/1", "unset"),
        ("DATABASE_URL", "sqlite://data/woundclock.sqlite3", "no host"),
        ("DATABASE_URL", "sqlite:///woundclock.sqlite3?mode=ro", "no option"),
        ("DATABASE_URL", "postgres://127.0.0.1/w?ssl=true", "PostgreSQL knows"),
        ("DATABASE_URL", "postgres://127.0.0.1/w?sslmode=", "with a value"),
        ("DATABASE_URL", "postgres://127.0.0.1/w?sslmode=disable&sslmode=require", "each once"),
        ("DATABASE_URL", "postgres://me:x@127.0.0.1/w?password=hunter2", "each once"),
    ],
)
def test_a_part_of_an_address_that_would_be_dropped_is_refused(monkeypatch, name, value, advice):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be ") as refusal:
        READERS[name]()
    assert advice in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_a_databases_options_are_passed_on(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres:///w?host=/run/pg&sslmode=require&conn_max_age=9")
    database = servers.read_database()
    assert database["OPTIONS"] == {"host": "/run/pg", "sslmode": "require"}
    assert database["CONN_MAX_AGE"] == 9


def test_an_https_address_passes_the_deployment_checks(install):
    install.env["WOUNDCLOCK_URL"] = "https://Clock.example.org/"
    assert "no issues" in install.run("check", "--deploy", "--fail-level=WARNING").stdout
    assert settings_of(install, "SITE_URL", "PROXY_COUNT") == ["https://clock.example.org", 1]


def test_the_email_url_sets_the_mail_server(install):
    install.env["EMAIL_URL"] = "smtp+tls://me%40example.org:p%24ss@127.0.0.1:587"
    names = "EMAIL_HOST_USER", "EMAIL_HOST_PASSWORD", "EMAIL_PORT", "EMAIL_USE_TLS"
    assert settings_of(install, *names) == ["me@example.org", "p$ss", 587, True]


def test_first_starts_at_the_same_moment_agree_on_a_private_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        keys = set(pool.map(environment.read_secret_key, [tmp_path] * 16))
    (file,) = tmp_path.iterdir()
    assert keys == {file.read_text()}
    assert file.stat().st_mode & 0o777 == 0o600


def test_machines_can_be_given_the_same_key(tmp_path, monkeypatch):
    monkeypatch.setenv("WOUNDCLOCK_SECRET_KEY", "$shared" * 8)
    assert environment.read_secret_key(tmp_path) == "$shared" * 8


def test_the_version_is_the_products_own(install):
    assert install.run("--version").stdout == f"Woundclock {__version__}\n"
