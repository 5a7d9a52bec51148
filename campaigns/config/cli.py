import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from campaigns import __version__


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # an ASCII locale could not print users' names
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would answer with its own
        sys.stdout.write(f"Woundclock {__version__}\n")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.config.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()
