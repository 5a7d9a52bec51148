import subprocess

import pytest

from campaigns.catalog.cells import cells_of
from campaigns.catalog.formats import FORMATS
from campaigns.models import Poison
from tests.catalog.conftest import as_read
from tests.support.processes import program

TEXTS = ["=1+1", "Fièvre, then “sweats”", 'a;b,"c"\nd', "1/2"]
SEMICOLONS_IN_WINDOWS_1252 = "csv:Text - txt - csv (StarCalc):59,34,1"


@pytest.mark.slow
@pytest.mark.parametrize("target", ["xlsx", SEMICOLONS_IN_WINDOWS_1252])
def test_a_catalog_saved_by_libreoffice_comes_back_unchanged(db, tmp_path, target):
    suffix = target.partition(":")[0]
    texts = [Poison(name=f"Gall {n}", strength=-1, notes=text) for n, text in enumerate(TEXTS)]
    entries = [cells_of(entry) for entry in (*Poison.objects.all(), *texts)]
    (tmp_path / "poisons.xlsx").write_bytes(FORMATS["xlsx"].write(Poison, entries))
    command = [program("soffice"), f"-env:UserInstallation={tmp_path.as_uri()}/profile"]
    command += ["--headless", "--convert-to", target, "--outdir", "saved", "poisons.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    saved = tmp_path / f"saved/poisons.{suffix}"
    assert as_read(saved.read_bytes(), saved.name, Poison) == entries
