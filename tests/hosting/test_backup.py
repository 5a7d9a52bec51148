"""The recipes of docs/hosting.md, followed step by step."""

import json
import shutil
import subprocess

import pytest

from tests.support.install import Install
from tests.support.servers import postgres_program


def contents(install):
    rows = json.loads(install.run("dumpdata", "--all").stdout)
    return {(row["model"], row["pk"]): row["fields"] for row in rows}


def test_a_backup_of_a_running_sqlite_install_restores(install, tmp_path):
    install.serve()
    install.run("demo")
    backup = tmp_path / "backup"
    install.run("backup", backup)
    assert backup.stat().st_mode & 0o777 == 0o600

    restored = Install(tmp_path / "restored")
    restored.data_dir.mkdir()
    shutil.copy(backup, restored.data_dir / "woundclock.sqlite3")
    assert contents(restored) == contents(install)
    restored.run("verify")


def test_a_backup_of_a_running_postgres_install_restores(large_install, postgres, tmp_path):
    large_install.serve()
    large_install.run("demo")
    backup, url = tmp_path / "backup", postgres.new_database()
    large_install.run("backup", backup)

    pg_restore = [postgres_program("pg_restore"), "--no-owner", f"--dbname={url}", backup]
    subprocess.run(pg_restore, check=True)
    restored = Install(tmp_path / "restored", DATABASE_URL=url)
    assert contents(restored) == contents(large_install)
    restored.run("verify")


def test_pg_dump_is_given_the_options_in_the_address(install, postgres, tmp_path):
    spy = tmp_path / "pg_dump"
    spy.write_text('#!/bin/sh\necho "binding: $PGCHANNELBINDING" >&2\nexit 1\n')
    spy.chmod(0o700)
    install.env["DATABASE_URL"] = f"{postgres.new_database()}?channel_binding=disable"
    install.env["PATH"] = f"{tmp_path}:{install.env['PATH']}"
    install.run("migrate")
    assert "binding: disable" in install.run("backup", "new", check=False).stderr


def test_an_install_moves_from_sqlite_to_postgres(install, postgres, tmp_path):
    install.run("demo")
    dump = tmp_path / "move.jsonl"
    install.run("dumpdata", "--all", "--format=jsonl", f"--output={dump}")

    moved = Install(tmp_path / "moved", DATABASE_URL=postgres.new_database())
    moved.run("move_in", dump)
    assert contents(moved) == contents(install)
    assert "in use" in moved.run("move_in", dump, check=False).stderr
    moved.run("demo")  # new rows get ids that the old ones have not taken
    moved.run("verify")


@pytest.mark.parametrize(("name", "reason"), [("old", "exists"), ("nowhere/new", "No backup")])
def test_a_backup_never_overwrites_or_fails_in_silence(install, name, reason):
    install.run("migrate")
    (install.folder / "old").write_text("last week")
    assert reason in install.run("backup", name, check=False).stderr
    assert (install.folder / "old").read_text() == "last week"


def test_the_wrong_data_folder_is_not_backed_up(install):
    assert "database is empty" in install.run("backup", "new", check=False).stderr
