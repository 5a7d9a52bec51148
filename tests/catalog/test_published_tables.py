import json
import os
import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from campaigns.catalog.problems import BadEntries
from campaigns.models import Poison
from tests.catalog.conftest import admin_url, as_read

pytestmark = pytest.mark.django_db

HEADER = "name,strength,healing\n"
MAC_FILE = f"{HEADER}Fièvre,5,1d".encode("mac-roman")


def cell_as_read(column, typed):
    cells = {"name": "Gall", "strength": "3", column: typed}
    return as_read(f"{';'.join(cells)}\n{';'.join(cells.values())}", kind=Poison)[0][column]


@pytest.mark.parametrize(
    ("column", "typed", "meant"),
    [
        ("routes", "Ingested", "swallowed"),
        ("routes", "Contact or injury.", "blood, touch"),
        ("routes", "inhalation & skin contact", "touch, inhaled"),
        ("routes", "Injury (bite), ingested poison*", "swallowed, blood"),
        ("routes", "—", ""),
        ("progression", "N/A", ""),
        ("buildup", "1/rd.", "1/rd."),
        ("delay", "1d4 hour(s)", "1d4 hour(s)"),
        ("delay", "1d3 hrs.", "1d3 hrs."),
        ("delay", "–", ""),
        ("buildup", "1.5 min.", "1.5 min."),
        ("healing", "-", "1 day"),
        ("antidote", "--", ""),
        ("strength", "5E+00", 5),
        ("strength", "1,20E+01", 12),
        ("strength", "–2", -2),
        *[("mental", word, True) for word in ("WAHR", "VRAI", "ИСТИНА", "DOĞRU", "Sí")],
        *[("mental", word, False) for word in ("FALSO", "FAŁSZ", "ЛОЖЬ", "YANLIŞ", "—")],
    ],
)
def test_a_cell_is_read_as_books_and_spreadsheets_write_it(column, typed, meant):
    assert cell_as_read(column, typed) == meant


def test_the_column_that_books_call_onset_is_the_delay():
    assert as_read("Name,Strength,Onset\nGall,3,10 min.", kind=Poison)[0]["delay"] == "10 min."


def test_a_range_for_a_delay_is_answered_with_dice_that_would_do():
    with pytest.raises(BadEntries, match=r"such as “1d4\+1 min”"):
        cell_as_read("delay", "2–5 min.")


@pytest.mark.parametrize("typed", ["5.5E+00", "5E-01", "1.000", "1E+999", "—"])
def test_what_is_no_whole_number_is_no_strength(typed):
    with pytest.raises(BadEntries, match="Row 2, strength"):
        cell_as_read("strength", typed)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Чума", "cp1251"), ("Gorączka błotna", "cp1250"), ("沼の熱病", "cp932")]
)
def test_the_encoding_of_a_file_is_found_out(name, encoding):
    assert as_read(f"{HEADER}{name},5,1d".encode(encoding))[0]["name"] == name


def test_the_preview_names_the_encoding_and_reads_again_in_another(client_for, gm):
    def post(**fields):
        return client.post(admin_url("import"), {"catalog": gm.campaign_id, **fields})

    client = client_for(gm)
    guessed = post(file=SimpleUploadedFile("ills.csv", MAC_FILE)).context_data["reading"]
    assert "not UTF-8 text" in post(file=guessed["file"], encoding="utf-8").text
    again = post(file=guessed["file"], encoding="mac-roman")
    assert "read as <strong>Mac Roman" in again.text
    post(rows=again.context_data["rows"])
    assert gm.campaign.disease_set.get().name == "Fièvre"


def test_the_command_says_what_it_guessed_and_can_be_told(tmp_path, capsys):
    def dry_run(data, *options):
        (tmp_path / "ills.csv").write_bytes(data)
        call_command(
            "import_catalog", tmp_path / "ills.csv", "--kind=disease", "--dry-run", *options
        )
        return capsys.readouterr()

    assert "Windows-1251" in dry_run(f"{HEADER}Чума,5,1d".encode("cp1251")).err
    assert json.loads(dry_run(MAC_FILE, "--encoding=mac-roman").out)[0]["name"] == "Fièvre"


def test_commands_print_any_letter_in_an_ascii_locale(tmp_path, pytestconfig):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "WOUNDCLOCK_DATA_DIR": str(tmp_path)}
    printed = subprocess.run(
        [sys.executable, "manage.py", "shell", "-v0", "-c", r"print('\u0427')"],
        cwd=pytestconfig.rootpath,
        env=os.environ | locale,
        capture_output=True,
        check=True,
    )
    assert printed.stdout.decode().strip() == "Ч"
