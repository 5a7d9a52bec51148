"""Data that each release wrote must open in every later one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from campaigns.services.history.verifying import verify
from campaigns.transfer.importing import import_campaign
from tests.lasting.contents import open_whole
from tests.support.install import Install


def kept(name):
    files = sorted(Path(__file__).parent.glob(f"*/{name}"))
    return pytest.mark.parametrize("file", files, ids=lambda file: file.parent.name)


def facts_beside(file):
    return json.loads(file.with_name("facts.json").read_bytes())


@kept("export.json")
@pytest.mark.both_databases
def test_a_kept_export_imports_whole(file, outsider):
    gm = import_campaign(outsider, file.read_bytes())

    assert open_whole(gm) == facts_beside(file)["totte"]
    assert verify(gm.campaign_id) == []


@kept("database.sql")
def test_a_kept_database_migrates_and_opens_whole(file, tmp_path):
    with Install(tmp_path) as install:
        install.data_dir.mkdir()
        with closing(sqlite3.connect(install.data_dir / "woundclock.sqlite3")) as database:
            database.executescript(file.read_text("utf-8"))

        install.run("migrate")
        opened = install.python("from tests.lasting.contents import *; open_every_campaign()")

        assert json.loads(opened) == facts_beside(file)
        assert "3 replayed" in install.run("verify").stdout
