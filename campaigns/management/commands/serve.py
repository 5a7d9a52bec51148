import logging
from argparse import ArgumentParser
from socket import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from waitress.server import create_server

from campaigns.config import background
from campaigns.config.long_requests import WEB_THREADS
from campaigns.management import running
from campaigns.services.site import heartbeat, priority

logger = logging.getLogger(__name__)

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
MOST_CONNECTIONS = 1000  # every open page keeps one for its polls
OTHER_FILES = 100  # the database, messages on their way out, and uploads


class Command(BaseCommand):
    help = "Bring the database up to date, then run the site, the worker and beat in one process."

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
        with background.workers(), background.beat():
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


def connection_limit() -> int:
    """Past the limit on open files, Waitress would fail to accept, and log it, without pause."""
    files = running.allow_open_files(MOST_CONNECTIONS + OTHER_FILES)
    limit = max(files - OTHER_FILES, files // 2)
    if limit < MOST_CONNECTIONS // 2:
        logger.warning("With `ulimit -n` at %d, only %d connections fit at once.", files, limit)
    return limit


def web_server(listener: socket) -> Any:
    return create_server(
        priority.urgent()(get_internal_wsgi_application()),
        sockets=[listener],
        threads=WEB_THREADS,
        ident="Woundclock",
        connection_limit=connection_limit(),
        asyncore_use_poll=True,  # select() fails past 1,024 open files
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        outbuf_overflow=settings.MAX_REQUEST_BYTES,  # or a large export would need a disk
        clear_untrusted_proxy_headers=False,  # the settings say which to trust
    )
