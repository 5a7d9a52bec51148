import pytest

from tests.support.discord import running_discord
from tests.support.slash_commands import Chatter, connect, without_threads


@pytest.fixture
def discord(settings):
    with running_discord() as server:
        connect(settings, server)
        yield server


@pytest.fixture
def chatter_for(discord, monkeypatch, db):
    without_threads(monkeypatch)
    return lambda who: Chatter.linked(discord, who)


@pytest.fixture
def gwen(chatter_for, gm):
    return chatter_for(gm)


@pytest.fixture
def pia(chatter_for, player, ada):
    return chatter_for(player)


@pytest.fixture
def otto(chatter_for, other_player, bo):
    return chatter_for(other_player)
