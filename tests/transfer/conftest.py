import json

import pytest

from campaigns.services.history.verifying import verify
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from tests.support.stories import play_a_bit_of_everything
from tests.support.table import board, campaign_state


def moved(gm):
    """The campaign, exported and imported again."""
    return import_campaign(gm.user, export_campaign(gm))


def file_of(gm):
    return json.loads(export_campaign(gm))


def assert_alike(copy, original):
    assert campaign_state(copy) == campaign_state(original)
    for party_state in campaign_state(original).live:
        assert (
            board(copy, party_state.id, 1000).journal
            == board(original, party_state.id, 1000).journal
        )
    assert verify(copy.campaign_id) == []


@pytest.fixture
def veteran(outsider):
    """The GM of a campaign in which a bit of everything has happened."""
    return play_a_bit_of_everything(outsider, "totte")
