"""Speed, on a scratch install with the default settings. See docs/performance.md."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import django
from django.core.management import call_command

Figures = dict[str, float]


def set_up() -> Path:
    """Returns the scratch folder. Nothing that needs Django can be imported before this."""
    folder = tempfile.mkdtemp(prefix="woundclock-bench-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name in [name for name in os.environ if name.startswith("WOUNDCLOCK_")]:
        del os.environ[name]
    os.environ.update(WOUNDCLOCK_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="", EMAIL_URL="")
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.config.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    return Path(folder)
