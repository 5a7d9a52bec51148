import pytest
from django.utils import timezone

from campaigns.discord import connecting
from campaigns.models import Campaign, Webhook
from tests.alerts.helpers import work
from tests.alerts.receivers import running_mailbox
from tests.support.discord import running_discord
from tests.support.workers import run_tasks_at_once


@pytest.fixture(autouse=True)
def _tasks_run_at_once(monkeypatch):
    run_tasks_at_once(monkeypatch)


@pytest.fixture
def wall(time_machine, gm):
    time_machine.move_to("2027-03-01T12:00:00+00:00", tick=False)
    Campaign.objects.update(visited_at=timezone.now())
    return time_machine


@pytest.fixture
def server():
    with running_discord() as server:
        yield server


@pytest.fixture
def discord(campaign, server, settings):
    """The campaign's channel."""
    settings.PRIVATE_WEBHOOKS = True
    Webhook.objects.create(campaign=campaign, address=server.url)
    return server


@pytest.fixture
def mailbox(settings):
    with running_mailbox() as mailbox:
        settings.SENDS_EMAIL = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
        yield mailbox


@pytest.fixture
def follow(gm, ada, bo, discord, wall):
    def follow(**choices):
        connecting.set_webhook(gm, "", [], **choices)
        work(wall, seconds=15)

    return follow
