from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from campaigns.config import background
from campaigns.management import running
from campaigns.management.web_server import web_server
from campaigns.services.site import heartbeat
from campaigns.sheets.forecast_processes import deep, quick

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Command(BaseCommand):
    help = "Bring the database up to date, then run the site, the worker and beat together."

    def add_arguments(self, parser: ArgumentParser) -> None:
        running.add_address_arguments(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        running.exit_quietly_on_signals()
        listener = running.listen(host, port)
        port = listener.getsockname()[1]  # 0 asks for any free one
        if not settings.PUBLIC_URL:
            adopt_address(host, port)
        running.require_backends()
        running.require_sound_database()
        call_command("migrate", verbosity=0, interactive=False)
        server = web_server(listener)
        with quick.running(), deep.running(), background.workers(), background.beat():
            background.wait_briefly_for(heartbeat.heard_lately)
            running.greet(self.stdout, host, port)
            connection.close()
            server.run()


def adopt_address(host: str, port: int) -> None:
    """Take the address that it listens on as the site's, if no public one is set."""
    everywhere = host in EVERY_ADDRESS
    if everywhere and settings.SENDS_EMAIL:
        # Answering to any name would let a stranger choose the host of a password reset link.
        raise CommandError(f"Set WOUNDCLOCK_URL to send email while listening on {host}.")
    host = EVERY_ADDRESS.get(host, host)
    name = f"[{host}]" if ":" in host else host
    if "_" in name:
        raise CommandError("A site's name cannot hold “_”. Give --host an IP address.")
    settings.SITE_URL = f"http://{name}:{port}"
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "*" if everywhere else name]
