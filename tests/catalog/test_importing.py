import json

import pytest
from django.core.management import CommandError, call_command

from campaigns.catalog.importing import import_rows, summarize
from campaigns.catalog.problems import MOST_ENTRIES, BadEntries
from campaigns.catalog.transfer import dump_catalogs, load_catalogs
from campaigns.models import Disease, Poison
from tests.catalog.conftest import DISEASES, rows_of

pytestmark = pytest.mark.both_databases


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "diseases.csv"
    path.write_text(DISEASES, encoding="utf-8")
    return path


def test_importing_twice_makes_no_duplicates(campaign):
    import_rows(Disease, campaign, rows_of(DISEASES))
    again = import_rows(Disease, campaign, rows_of(DISEASES.replace("Fièvre", "FIÈVRE")))
    assert summarize(again) == "0 new, 1 changed, 1 unchanged"
    assert [entry.name for entry in campaign.disease_set.all()] == ["Bog cough", "FIÈVRE lente"]


def test_an_update_keeps_the_columns_that_the_file_lacks(campaign, ague):
    [change] = import_rows(Disease, campaign, rows_of("name,strength\nAgue,7"))
    ague.refresh_from_db()
    assert (ague.strength, ague.healing, change.details) == (7, "2 days", "strength: 5 → 7")


def test_one_bad_row_keeps_every_row_out(campaign):
    with pytest.raises(BadEntries):
        import_rows(Disease, campaign, rows_of(f"{DISEASES}Flux,5,1d4-5 days,1d"))
    assert not campaign.disease_set.exists()


def test_a_full_catalog_takes_no_more(campaign, ague):
    lines = "".join(f"Ill {n},5,1d\n" for n in range(MOST_ENTRIES))
    with pytest.raises(BadEntries, match="1,000 entries at most"):
        import_rows(Disease, campaign, rows_of(f"name,strength,healing\n{lines}"))


def test_a_dry_run_prints_the_entries_and_writes_nothing(db, file, capsys):
    call_command("import_catalog", file, kind="disease", dry_run=True)
    assert [entry["strength"] for entry in json.loads(capsys.readouterr().out)] == [5, 0]
    assert not Disease.objects.filter(name="Bog cough").exists()


def test_the_command_imports_into_a_campaign_or_else_the_library(campaign, file):
    call_command("import_catalog", file, kind="disease", campaign=campaign.pk)
    call_command("import_catalog", file, kind="disease")
    assert {entry.campaign for entry in Disease.objects.filter(strength=0)} == {campaign, None}


def test_the_command_names_a_missing_campaign_or_file(db, file):
    with pytest.raises(CommandError, match="no campaign “nope”"):
        call_command("import_catalog", file, kind="disease", campaign="nope")
    with pytest.raises(CommandError, match="cannot be opened"):
        call_command("import_catalog", file.with_name("gone.csv"), kind="disease")


def test_a_campaigns_own_entries_travel_as_json(campaign, ague, rival):
    Poison.objects.create(campaign=campaign, name="Gall", strength=3, routes="touch")
    data = json.loads(json.dumps(dump_catalogs(campaign)))
    load_catalogs(rival.campaign, data)
    assert [entry["name"] for entries in data.values() for entry in entries] == ["Ague", "Gall"]
    assert dump_catalogs(rival.campaign) == data


def test_a_bad_poison_keeps_the_diseases_out_too(campaign, ague, rival):
    data = dump_catalogs(campaign) | {"poison": [{"name": "Gall", "strength": "much"}]}
    with pytest.raises(BadEntries, match="Entry 1, strength"):
        load_catalogs(rival.campaign, data)
    assert not rival.campaign.disease_set.exists()
