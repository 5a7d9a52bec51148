import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

import campaigns
from campaigns.config.long_requests import WEB_THREADS
from campaigns.management import running

OPEN_FILES = 8192  # every open page keeps one


class Command(BaseCommand):
    help = "Run the web processes of the large install."

    def add_arguments(self, parser: ArgumentParser) -> None:
        running.add_address_arguments(parser)
        parser.add_argument("--processes", type=int, default=2, help="default: 2")

    def handle(self, *, host: str, port: int, processes: int, **options: Any) -> None:
        running.require_large_install()
        if not settings.PUBLIC_URL:
            raise CommandError("Set WOUNDCLOCK_URL to the address at which people reach the site.")
        # Granian takes no host names, and would share a busy port without a word.
        with running.listen(host, port) as listener:
            host, port = listener.getsockname()[:2]
        running.allow_open_files(OPEN_FILES)
        running.greet(self.stdout, host, port)
        granian = [sys.executable, "-P", "-m", "granian", "campaigns.config.wsgi:application"]
        granian += ["--interface=wsgi", f"--host={host}", f"--port={port}", "--log-level=warning"]
        granian += [f"--workers={processes}", f"--blocking-threads={WEB_THREADS}"]
        granian += ["--respawn-failed-workers", "--workers-kill-timeout=10"]
        granian += [f"--working-dir={Path(campaigns.__file__).parents[1]}"]
        os.execv(sys.executable, granian)
