import json
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Action, Campaign
from campaigns.services.clock import controls
from campaigns.services.errors import Refusal
from campaigns.services.history.verifying import verify
from campaigns.sheets.visibility import Viewer, Visibility
from campaigns.transfer import layout
from campaigns.transfer.importing import import_campaign
from campaigns.transfer.journal_files import journal_as_markdown
from tests.support.properties import examples
from tests.support.table import board, campaign_state, skip
from tests.transfer.conftest import file_of

pytestmark = pytest.mark.both_databases

JUNK = [
    None,
    True,
    -1,
    0,
    1,
    7,
    2**40,
    2**70,
    "",
    "x",
    "0",
    "1/0",
    "1e999999999",
    "x" * 999,
    [],
    {},
]


def changed(file, path, value):
    file = deepcopy(file)
    reduce(getitem, path[:-1], file)[path[-1]] = value
    return json.dumps(file).encode()


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


DAMAGE = [
    (["format"], "spreadsheet", "not a whole Woundclock"),
    (["version"], layout.VERSION + 1, "newer Woundclock"),
    (["state", "version"], 99, "newer Woundclock"),
    (["settings", "round_length"], 0, "the settings"),
    (["settings", "name"], "x" * 81, "name is too long"),
    (["settings", "name"], "a\0b", "NUL"),
    (["calendar", "start_date"], "soon", "the calendar"),
    (["catalogs", "poison", 0, "healing"], "0 days", "the catalogs"),
    (["parties", 0, "pace", "zone"], "Mars/Olympus", "time zone"),
    (["parties", 0, "pace", "quiet_hours", 0], "23:00:00Z", "times of day"),
    (["characters"], [], "action 1"),
    (["actions", 0, "steps", 0, "scores", "health"], 99, "action 1, scores.health"),
    (["actions", 0, "steps", 0, "scores", "health"], 9, "does not lead to the state"),
    (["actions", 0, "link"], "javascript:alert(1)", "valid URL"),
    (["actions", 0, "entered_at"], "0001-01-01T00:00:00Z", "date is out of range"),
    (["actions", 1, "entry"], 1, "same key or number"),
    (["rolls"], {"a/b/c/d8": 9}, "a face that it lacks"),
    (["journal", 0, "event"], None, "the journal"),
]


def test_damage_is_refused_with_its_cause_and_nothing_is_written(veteran):
    file, actions = file_of(veteran), Action.objects.count()
    for path, value, cause in DAMAGE:
        with pytest.raises(Refusal, match=cause):
            import_campaign(veteran.user, changed(file, path, value))
    assert (Campaign.objects.count(), Action.objects.count()) == (1, actions)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"format": "woundclock-campaign", "version": 1, "settings": {', "truncated"),
        (b'{"format": "woundclock-campaign", "version": 1}', "settings"),
        (b'{"a":' * 100_000, "not a whole Woundclock"),
        (b"\xff\xfe", "not a whole Woundclock"),
        (b" " * (layout.MOST_BYTES + 1), "The limit is 32 MB"),
    ],
    ids=["cut short", "hollow", "nested", "not text", "too large"],
)
def test_the_page_says_what_is_wrong_with_a_file(outsider, client_for, data, cause):
    upload = {"file": SimpleUploadedFile("a.json", data)}
    assert cause in client_for(outsider).post(reverse("import_campaign"), upload).text
    assert not Campaign.objects.exists()


def refused_or_playable(user, data):
    with transaction.atomic():
        try:
            gm = import_campaign(user, data)
        except Refusal:
            return
        for party_state in campaign_state(gm).live:
            with suppress(Refusal):
                controls.run(gm, party_state.id)
            board(gm, party_state.id)
            skip(gm, "20d", party_state.id)
            board(gm, party_state.id)
        journal_as_markdown(Visibility(Viewer.of(gm)))
        assert verify(gm.campaign_id) == []
        transaction.set_rollback(True)


@pytest.mark.parametrize("older_rules", [False, True], ids=["replayed", "sealed"])
def test_whatever_is_changed_a_file_is_refused_or_can_be_played(veteran, older_rules):
    file = file_of(veteran)
    file["state"]["version"] -= older_rules
    places = list(paths(file["state"], ["state"]) if older_rules else paths(file))

    @examples(60)
    @given(st.sampled_from(places), st.sampled_from(JUNK))
    def attempt(path, value):
        refused_or_playable(veteran.user, changed(file, path, value))

    attempt()
