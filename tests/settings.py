import atexit
import os
import shutil
import tempfile

from tests.support.environment import without_settings

# Whatever install the shell is set up for, the tests never touch it.
_clean = without_settings(os.environ)
os.environ.clear()
os.environ.update(_clean, DATABASE_URL=_clean.get("TEST_DATABASE_URL", ""))
_data_dir = os.environ["WOUNDCLOCK_DATA_DIR"] = tempfile.mkdtemp(prefix="woundclock-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

from campaigns.config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each new test client would begin by indexing every static file.
WHITENOISE_AUTOREFRESH = True

if not os.environ["DATABASE_URL"]:
    # A file, unlike SQLite's shared memory, locks between threads as it does in use.
    _database = DATABASES["default"]  # noqa: F405
    _database["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
