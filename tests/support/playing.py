"""Fixtures for tests that play a campaign. A folder takes them in through its conftest."""

import pytest

from campaigns.services.history.verifying import verify
from tests.support.table import act


@pytest.fixture(autouse=True)
def replay_equals_what_is_stored(gm, monkeypatch):
    """Verify the campaign afterwards, while the test's patches are still in place."""
    yield
    assert verify(gm.campaign_id) == []


@pytest.fixture
def cut(gm, ada):
    """Ada's. It turns critical in 2 hours, fells in 3 and kills in 4."""
    return act(gm, "wound", who=ada, name="Sword cut", kind="open", pain=2, tags=["bite"])
