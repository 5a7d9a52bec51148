import os
import sqlite3
import subprocess
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from campaigns.management import running
from campaigns.models import Campaign


class Command(BaseCommand):
    help = "Copy the whole database, as of one moment, to a new file. Safe while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="where to write; it must not exist yet")

    def handle(self, *, file: Path, **options: Any) -> None:
        running.require_backends()
        if Campaign._meta.db_table not in connection.introspection.table_names():
            raise CommandError(
                "This database is empty. Check WOUNDCLOCK_DATA_DIR and DATABASE_URL."
            )
        if file.exists():
            raise CommandError(f"{file} exists already. Choose a new name.")
        copy = copy_sqlite if connection.vendor == "sqlite" else copy_postgres
        try:
            # Only a whole copy gets the name, and only its owner can read it.
            with tempfile.TemporaryDirectory(dir=file.parent) as folder:
                draft = Path(folder, "draft")
                draft.touch(mode=0o600)
                copy(draft)
                draft.rename(file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"No backup was written to {file}: {error}") from None
        self.stdout.write(f"Backed up to {file}.")


def copy_sqlite(file: Path) -> None:
    with closing(sqlite3.connect(file)) as target:
        connection.connection.backup(target)


def copy_postgres(file: Path) -> None:
    # pg_dump is told where to connect just as psql is, with the password hidden from `ps`.
    (_, *arguments), env = connection.client.settings_to_cmd_args_env(
        connection.settings_dict, ["--format=custom", f"--file={file}"]
    )
    env = os.environ | _options_as_variables() | (env or {})
    done = subprocess.run(["pg_dump", *arguments], env=env, capture_output=True, text=True)
    if done.returncode:
        raise OSError(done.stderr.strip())


def _options_as_variables() -> dict[str, str]:
    """The options in DATABASE_URL, of which Django passes on only a few."""
    options = connection.settings_dict["OPTIONS"]
    return {
        known.envvar.decode(): str(options[keyword])
        for known in connection.connection.pgconn.info
        if known.envvar and (keyword := known.keyword.decode()) in options
    }
