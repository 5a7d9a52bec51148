"""Data that each release wrote must open in every later one."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from campaigns.models import Poison
from campaigns.services.history.verifying import verify
from campaigns.transfer.importing import import_campaign
from tests.lasting.contents import open_whole
from tests.support.install import Install

ODD_DELAY, ODD_DELAY_AS_PLAYED = "1d4 hours 30 min", "1d 4 hours 30 min"
OLD_LINES = [
    r"^The stocks stand at 120 rations of food\. \|",
    r"\| 3 m is strength 4 − dexterity 5, d8 = 7 \(0\) → −1 \|$",
    r"^[\w ]+: serious, open\. \| pain entered → 3",
    r"^[\w ]+: Sister Ilse begins treatment, which takes 1 h\.",
    r"^[\w ]+: 6 standard points\.",
]
PRINT_JOURNALS = "from tests.lasting.contents import *; print_every_journal()"
# Not by the command, which would go on to install today's library.
MIGRATE_TO = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
MigrationExecutor(connection).migrate([("campaigns", "{}")])
"""
SEQUENCE_OF = """
SELECT max(pg_get_serial_sequence(table_name, column_name))
FROM information_schema.columns WHERE table_name = %s
"""


def kept(name, version="*"):
    files = sorted(Path(__file__).parent.glob(f"{version}/{name}"))
    return pytest.mark.parametrize("file", files, ids=lambda file: file.parent.name)


def facts_beside(file):
    return json.loads(file.with_name("facts.json").read_bytes())


@kept("export.json")
@pytest.mark.both_databases
def test_a_kept_export_imports_whole(file, outsider):
    gm = import_campaign(outsider, file.read_bytes())

    assert open_whole(gm) == facts_beside(file)["totte"]
    assert verify(gm.campaign_id) == []
    assert not gm.campaign.checkpoints.filter(sealed=True).exists()


def assert_opens_whole(install, file):
    install.run("migrate")
    opened = install.python("from tests.lasting.contents import *; open_every_campaign()")

    assert json.loads(opened) == facts_beside(file)
    assert f"{len(facts_beside(file))} replayed" in install.run("verify").stdout
    assert install.sql("SELECT count(*) FROM campaigns_checkpoint WHERE sealed") == [(0,)]


@kept("database.sql")
@pytest.mark.slow
def test_a_kept_database_migrates_and_opens_whole_and_unsealed(file, tmp_path):
    with Install(tmp_path) as install:
        install.restore(file.read_text("utf-8"))

        assert_opens_whole(install, file)


@kept("database.sql", "0.1.0")
def test_the_first_database_keeps_its_journal_and_its_odd_delays(file, tmp_path):
    with Install(tmp_path) as install:
        install.restore(with_an_odd_delay(file.read_text("utf-8")))

        assert_opens_whole(install, file)
        journals = install.python(PRINT_JOURNALS)
        assert [line for line in OLD_LINES if not re.search(line, journals, re.MULTILINE)] == []
        assert "{" not in journals
        assert (
            install.sql("SELECT delay FROM campaigns_poison WHERE name = 'Bog gall'")
            == [(ODD_DELAY_AS_PLAYED,)] * 3
        )


@kept("database.sql")
@pytest.mark.slow
def test_a_kept_database_migrates_on_postgresql(file, tmp_path, postgres):
    with (
        Install(tmp_path, DATABASE_URL=postgres.new_database()) as install,
        closing(sqlite3.connect(":memory:")) as source,
    ):
        source.executescript(file.read_text("utf-8"))
        [(last,)] = source.execute("SELECT max(name) FROM django_migrations WHERE app='campaigns'")
        install.python(MIGRATE_TO.format(last))
        with psycopg.connect(install.env["DATABASE_URL"]) as target:
            copy_rows(source, target)

        assert_opens_whole(install, file)


def copy_rows(source, target):
    """Each value goes as text, which PostgreSQL reads as its column's type."""
    listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'campaigns%'"
    for (table,) in source.execute(listed).fetchall():
        cursor = source.execute(f"SELECT * FROM {table}")
        columns = ", ".join(f'"{name}"' for name, *_ in cursor.description)
        with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
            for row in cursor:
                copy.write_row(row)
        [(sequence,)] = target.execute(SEQUENCE_OF, [table])
        if sequence:
            target.execute("SELECT setval(%s, 100000)", [sequence])


def with_an_odd_delay(dump):
    return f"{dump}; UPDATE campaigns_poison SET delay = '{ODD_DELAY}' WHERE name = 'Bog gall';"


@kept("export.json", "0.1.0")
def test_a_delay_that_only_looked_like_dice_is_kept_as_it_was_played(file, outsider):
    data = json.loads(file.read_bytes())
    data["catalogs"]["poison"][0]["delay"] = ODD_DELAY
    [poisoning] = [each for each in data["actions"] if each["steps"][0]["do"] == "poison"]
    poisoning["steps"][0]["delay"] = ODD_DELAY

    campaign = import_campaign(outsider, json.dumps(data).encode()).campaign

    assert campaign.actions.get(key=poisoning["key"]).steps[0]["delay"] == ODD_DELAY_AS_PLAYED
    assert Poison.objects.get(campaign=campaign).delay == ODD_DELAY_AS_PLAYED
    assert campaign.actions.get(do="disease").steps[0]["delay"] == "1d6+9 days"
