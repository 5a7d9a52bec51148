"""One thing has one name, wherever it is used."""

import ast
from collections import Counter

from tests.support.install import PROJECT_DIR

DJANGOS_OWN = {"Command", "Migration"}


def statements():
    for package in ("rules", "campaigns"):
        for path in (PROJECT_DIR / package).rglob("*.py"):
            yield from ast.parse(path.read_text("utf-8")).body


def test_no_class_name_is_used_twice():
    names = Counter(each.name for each in statements() if isinstance(each, ast.ClassDef))
    assert {name for name, count in names.items() if count > 1} == DJANGOS_OWN


def test_nothing_is_imported_under_another_name():
    imports = (each for each in statements() if isinstance(each, ast.Import | ast.ImportFrom))
    assert [name.asname for each in imports for name in each.names if name.asname] == []
