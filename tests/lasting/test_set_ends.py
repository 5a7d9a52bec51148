"""A clock's set end, as 0.1.0 stored it, becomes a plan that stops the clock."""

import json
from pathlib import Path

import pytest

from campaigns.services.history.verifying import verify
from campaigns.transfer.importing import import_campaign
from rules.quantities.durations import DAY
from tests.support.install import Install
from tests.support.table import board

KEPT = Path(__file__).parent / "0.1.0"
END = 900 * DAY
STOPS = """
from rules import storage
from rules.common.plans import Plans
parties = [party for each in Campaign.objects.all() for party in storage.load(each.state).live]
print({tuple((plan.due, plan.stops) for plan in Plans.of(party).plans) for party in parties})
"""


def test_the_end_in_an_export_becomes_a_plan(outsider):
    file = json.loads((KEPT / "export.json").read_bytes())
    for party in file["parties"]:
        party["ends_at"] = END
    gm = import_campaign(outsider, json.dumps(file).encode())

    assert [(item.at, item.stops) for item in board(gm).agenda if item.id] == [(END, True)]
    assert verify(gm.campaign_id) == []
    assert not gm.campaign.checkpoints.filter(sealed=True).exists()


@pytest.mark.slow
def test_the_end_in_a_database_becomes_a_plan(tmp_path):
    with Install(tmp_path) as install:
        install.restore((KEPT / "database.sql").read_text("utf-8"))
        install.sql(f"UPDATE campaigns_party SET ends_at = {END}")

        install.run("migrate")

        assert install.python(STOPS) == str({((END, True),)})
        assert "3 replayed" in install.run("verify").stdout
        assert install.sql("SELECT id FROM campaigns_checkpoint WHERE sealed") == []
