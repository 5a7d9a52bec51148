import pytest

from campaigns.services.history.verifying import verify


@pytest.fixture(autouse=True)
def _replay_equals_what_is_stored(gm, monkeypatch):
    """It asks for `monkeypatch` so as to run while a test's patches are still in place."""
    yield
    assert verify(gm.campaign_id) == []
