"""The product as an operator runs it: real commands, in a scratch folder."""

import os
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psycopg
import requests

from tests.support.environment import without_settings
from tests.support.processes import Process, free_port, wait_until

PROJECT_DIR = Path(__file__).resolve().parents[2]


class Command(Process):
    def is_ready(self):
        return "is running" in self.output


class Site(Command):
    """`serve` or `web`, at `url`."""

    url = None

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False  # loopback is never behind the shell's proxy
            options |= {"timeout": 120, "allow_redirects": False}
            return session.request(method, self.url + path, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def is_ready(self):
        with suppress(requests.ConnectionError):
            return super().is_ready() and self.get("/healthz") is not None
        return False

    def wait_until_healthy(self):
        wait_until(lambda: self.get("/healthz").status_code == 200)


class Install(ExitStack):
    """Settings are environment variables, in `env`. All that it starts ends with it."""

    def __init__(self, folder, program=(sys.executable, PROJECT_DIR / "manage.py"), **settings):
        super().__init__()
        folder.mkdir(exist_ok=True)
        self.folder, self.program, self.data_dir = folder, program, folder / "data"
        self.env = without_settings(os.environ) | {"WOUNDCLOCK_DATA_DIR": str(self.data_dir)}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # hundreds of processes start in a run
        self.env |= {"DJANGO_SETTINGS_MODULE": "campaigns.config.settings"} | settings
        self.started = []

    def run(self, *arguments, check=True):
        """Run a command to its end."""
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=300
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def python(self, code):
        """What `code` prints, with the models imported."""
        code = f"from campaigns.models import *\n{code}"
        return self.run("shell", "--no-imports", "--command", code).stdout.strip()

    def restore(self, dump):
        """Make its SQLite database from the text of a dump."""
        self.data_dir.mkdir()
        with closing(sqlite3.connect(self.data_dir / "woundclock.sqlite3")) as database:
            database.executescript(dump)

    def sql(self, statement):
        """Its rows. Unlike a request it settles nothing, and unlike `python` it is quick."""
        url, file = self.env.get("DATABASE_URL"), self.data_dir / "woundclock.sqlite3"
        with closing(psycopg.connect(url) if url else sqlite3.connect(file, 300)) as database:
            cursor = database.execute(statement)
            rows = cursor.fetchall() if cursor.description else []
            database.commit()
        return rows

    def start(self, *arguments, kind=Command, url=None):
        """Start `worker` or `beat`."""
        log = self.folder / f"{arguments[0]}-{len(self.started)}.log"
        process = kind([*self.program, *arguments], log, env=self.env, cwd=self.folder)
        process.url = url
        self.started.append(process)
        return self.enter_context(process)

    def serve(self, command="serve", host="127.0.0.1"):
        port = free_port()
        url = f"http://{host}:{port}"
        if command == "web":
            self.env.setdefault("WOUNDCLOCK_URL", url)
        return self.start(command, "--host", host, "--port", port, kind=Site, url=url)

    def web(self):
        return self.serve("web")
