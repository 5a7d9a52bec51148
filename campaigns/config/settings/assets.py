"""Templates and static files, served as they lie: there is no build or collection step."""

import hashlib
from importlib.metadata import version
from pathlib import Path

_package = Path(__file__).resolve().parents[2]
# A wheel carries them inside the package; a checkout has them beside it.
ASSETS_DIR = _package / "assets" if (_package / "assets").is_dir() else _package.parent


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for library in ("django", "django-htmx"):
        digest.update(version(library).encode())
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Any change moves every file to a new address, so browsers may keep them for good.
STATIC_VERSION = _fingerprint(ASSETS_DIR / "static")
STATIC_URL = f"/static/{STATIC_VERSION}/"
WHITENOISE_IMMUTABLE_FILE_TEST = "^/static/"
WHITENOISE_USE_FINDERS = True
