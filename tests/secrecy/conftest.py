import secrets
from random import Random

import pytest
from django.utils import timezone

from campaigns.discord.connecting import set_webhook
from campaigns.models import Campaign, Webhook
from campaigns.services.alerts.subscriptions import choose
from tests.alerts.helpers import confirm_email
from tests.secrecy.twins import Twins
from tests.secrecy.visitor import Visitor
from tests.support.discord import running_discord
from tests.support.slash_commands import Chatter, connect, without_threads
from tests.support.workers import run_tasks_at_once


@pytest.fixture(autouse=True)
def chance(monkeypatch):
    """Ids, seeds and CSRF masks come from here, so that nothing need be blanked to compare."""
    generator = Random(0)
    monkeypatch.setattr(secrets, "choice", generator.choice)
    monkeypatch.setattr(secrets, "token_bytes", generator.randbytes)
    return generator


@pytest.fixture(autouse=True)
def wall(time_machine, chance, gm, monkeypatch):
    """The wall clock stands until it is shifted, and the worker's tasks run at once."""
    time_machine.move_to("2027-03-01T12:00:00+00:00", tick=False)
    Campaign.objects.update(visited_at=timezone.now())
    run_tasks_at_once(monkeypatch)
    return time_machine


@pytest.fixture
def channel(gm, campaign, settings):
    settings.PRIVATE_WEBHOOKS = True
    with running_discord() as server:
        Webhook.objects.create(campaign=campaign, address=server.url)
        set_webhook(gm, "", [], keeps_status=True, digest_hour=18, open_to_players=True)
        yield server


@pytest.fixture
def chat(gm, settings, monkeypatch):
    """The Discord that takes slash commands, in a channel that is bound to the party."""
    without_threads(monkeypatch)
    with running_discord() as server:
        connect(settings, server)
        Chatter.linked(server, gm).send("bind")
        yield server


@pytest.fixture
def visitor_for(cast, channel, chat, settings):
    settings.SENDS_EMAIL = True

    def visitor_for(role):
        confirm_email(getattr(cast, role))
        choose(getattr(cast, role), [], [], digest_hour=18)
        return Visitor(cast, role, channel, Chatter.linked(chat, getattr(cast, role)))

    return visitor_for


@pytest.fixture
def pia(visitor_for, ada, bo):
    return visitor_for("player")


@pytest.fixture
def twins(gm, pia, wall, chance):
    return Twins(gm, pia, wall, chance)
