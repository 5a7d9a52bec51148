"""A webhook of version 0.1.0 keeps its choices, and posts nothing of a new sort."""

import json
from pathlib import Path

import pytest

from tests.support.install import Install

DATABASE = Path(__file__).with_name("0.1.0") / "database.sql"

ADD_A_WEBHOOK = """
INSERT INTO campaigns_webhook (campaign_id, address, muted, trouble, dead)
SELECT id, 'https://discord.com/api/webhooks/1/a', '["stop"]', '', 0
FROM campaigns_campaign LIMIT 1;
"""
READ_IT = """
import json
from campaigns.models import Webhook
columns = "party", "address", "muted", "keeps_status", "digest_hour", "open_to_players"
print(json.dumps(Webhook.objects.values_list(*columns).get()))
"""


@pytest.mark.slow
def test_it_becomes_the_main_channel_with_only_its_alerts(tmp_path):
    with Install(tmp_path) as install:
        install.restore(DATABASE.read_text("utf-8") + ADD_A_WEBHOOK)
        install.run("migrate")
        kept = json.loads(install.python(READ_IT))

    assert kept == ["", "https://discord.com/api/webhooks/1/a", ["stop"], False, None, False]


@pytest.mark.slow
def test_a_status_message_that_is_in_the_channel_goes_on_being_edited(tmp_path):
    with Install(tmp_path) as install:
        install.restore(DATABASE.read_text("utf-8") + ADD_A_WEBHOOK)
        install.run("migrate", "campaigns", "0024")
        install.sql("UPDATE campaigns_webhook SET status_message = '77'")
        install.run("migrate")
        assert install.sql("SELECT discord_id FROM campaigns_statusmessage") == [("77",)]
