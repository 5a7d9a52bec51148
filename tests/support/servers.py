"""Throwaway servers on loopback: PostgreSQL, PgBouncer, Redis and nginx."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.processes import Process, free_port, program

# PostgreSQL will not run as root.
_OWNER = {"user": "postgres"} if os.geteuid() == 0 else {}


def postgres_program(name):
    return program(name, *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))


class Postgres(Process):
    stop_signal = signal.SIGINT  # on SIGTERM it would wait for its clients to leave

    def __init__(self, folder):
        self.port, self.password = free_port(), secrets.token_hex(8)
        (folder / "password").write_text(self.password)
        initdb = [postgres_program("initdb"), "data", "--no-sync", "--encoding=UTF8", "--no-locale"]
        initdb += ["--username=woundclock", "--pwfile=password", "--auth=password"]
        subprocess.run(initdb, cwd=folder, check=True, capture_output=True, **_OWNER)
        command = [postgres_program("postgres"), "-D", "data", "-F", "-k", ""]
        command += ["-h", "127.0.0.1", "-p", self.port]
        super().__init__(command, folder / "log", cwd=folder, **_OWNER)

    def url(self, database="postgres"):
        return f"postgres://woundclock:{self.password}@127.0.0.1:{self.port}/{database}"

    def is_ready(self):
        return "ready to accept connections" in self.output

    def new_database(self):
        """The URL of an empty database."""
        name = f"scratch_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def _folder_for_postgres():
    # Not one of pytest's folders, which only their owner may enter.
    with tempfile.TemporaryDirectory(prefix="woundclock-postgres-") as folder:
        if _OWNER:
            shutil.chown(folder, **_OWNER)
        yield Path(folder)


@contextmanager
def running_postgres():
    postgres_program("initdb")
    with _folder_for_postgres() as folder, Postgres(folder) as server:
        yield server


class PgBouncer(Process):
    """It hands each transaction to the next of its connections to `postgres`."""

    def __init__(self, folder, postgres):
        self.port = free_port()
        (folder / "users").write_text(f'"woundclock" "{postgres.password}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_file = users\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        user = ["--user", _OWNER["user"]] if _OWNER else []
        command = [program("pgbouncer", "/usr/sbin"), *user, "pgbouncer.ini"]
        super().__init__(command, folder / "log", cwd=folder)

    def is_ready(self):
        return "process up" in self.output


@contextmanager
def running_pgbouncer(postgres):
    with _folder_for_postgres() as folder, PgBouncer(folder, postgres) as server:
        yield server


def sign_certificate(folder):
    """Write `cert.pem` and `key.pem`, for 127.0.0.1."""
    sign = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    sign += ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    sign += ["-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run(sign, cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


class Nginx(Process):
    """HTTPS on `port`, with one `location` block."""

    def __init__(self, folder, port, location):
        command = [program("nginx", "/usr/sbin"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        self.certificate, self.pid_file = sign_certificate(folder)[0], folder / "nginx.pid"
        sorts = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{sort}_temp_path {sort};" for sort in sorts)
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log off; {paths} server {{ listen 127.0.0.1:{port} ssl;"
            f"ssl_certificate cert.pem; ssl_certificate_key key.pem; {location} }} }}"
        )
        super().__init__(command, folder / "nginx.log", cwd=folder)

    def is_ready(self):
        return self.pid_file.exists()  # it is written once the port is open


class Redis(Process):
    """It saves nothing, so it is empty after a restart."""

    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        super().__init__(command, folder / "redis.log", cwd=folder)

    def is_ready(self):
        return "Ready to accept connections" in self.output
