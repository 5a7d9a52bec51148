import pytest

from campaigns.services.history.verifying import verify
from tests.conftest import client_for
from tests.history.visiting import Visit


@pytest.fixture
def visit(gm):
    """`visit("entry", key)` opens a page as the GM. Afterwards the log must still add up."""
    client = client_for(gm)
    yield lambda name, *args, **query: Visit.of(client, name, gm.campaign_id, *args, **query)
    assert verify(gm.campaign_id) == []
