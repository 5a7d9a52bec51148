"""`python -m tests.lasting` keeps a database and an export, in a folder for this version."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from campaigns import __version__
from tests.support.install import Install

folder = Path(__file__).parent / __version__
folder.mkdir(exist_ok=True)

with tempfile.TemporaryDirectory() as scratch, Install(Path(scratch)) as install:
    install.run("migrate")
    install.python(f"from tests.lasting.contents import play; play({str(folder)!r})")
    with closing(sqlite3.connect(install.data_dir / "woundclock.sqlite3")) as database:
        (folder / "database.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")

print(f"Wrote {folder}")
