import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.catalog.cells import COLUMNS, cells_of
from campaigns.catalog.formats import FORMATS, read_file
from campaigns.catalog.importing import import_rows
from campaigns.catalog.problems import BadEntries
from campaigns.models import Disease, Poison
from tests.limits.hostile import VALUES
from tests.support.properties import examples

pytestmark = [pytest.mark.parametrize("kind", [Disease, Poison]), pytest.mark.both_databases]


def library(kind):
    return [cells_of(entry) for entry in kind.objects.filter(campaign=None)[:2]]


def import_or_refuse(kind, campaign, suffix, data):
    """What is let in can be exported again in every format."""
    with suppress(BadEntries):
        rows = read_file(kind, f"file.{suffix}", io.BytesIO(data)).rows
        entries = [cells_of(change.entry) for change in import_rows(kind, campaign, rows)]
        assert all(each.write(kind, entries) for each in FORMATS.values())


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_damaged_file_is_imported_or_refused(campaign, kind, suffix):
    whole = FORMATS[suffix].write(kind, library(kind))
    scraps = st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b";", b"\\ud800", b"\xff\xfe"])

    @examples(40)
    @given(st.integers(0, len(whole)), st.sampled_from([0, 1, 9, len(whole)]), scraps)
    def attempt(start, cut, scrap):
        import_or_refuse(kind, campaign, suffix, whole[:start] + scrap + whole[start + cut :])

    attempt()


def test_any_cell_is_imported_or_refused(campaign, kind):
    entry, _ = library(kind)

    @examples(120)
    @given(st.sampled_from(COLUMNS[kind]), st.sampled_from(VALUES) | st.text() | st.floats())
    def attempt(column, value):
        import_or_refuse(kind, campaign, "json", json.dumps([entry | {column: value}]).encode())

    attempt()
    assert kind.objects.filter(campaign=campaign).exists()
