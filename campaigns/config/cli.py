import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection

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
    try:
        execute_from_command_line()
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_explain(error))


def _explain(error: DatabaseError) -> str:
    name, reason = connection.settings_dict["NAME"], str(error).partition("\n")[0]
    if connection.vendor == "sqlite" and type(error) is DatabaseError:  # as only damage is
        return f"The database {name} is damaged ({reason}). Restore a backup."
    return f"The database {name} failed: {reason}"
