"""The stylesheets and scripts, joined when first asked for, so that there is no build step."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

# Every other file in static/css follows these by name, except the admin's own.
FIRST_STYLESHEETS = ("tokens", "layout", "top-bar", "components", "forms")
SCRIPTS = {
    "site.js": [
        "django_htmx/htmx-2.min.js",
        "js/requests.js",
        "js/jobs.js",
        "js/controls.js",
        "js/history.js",
    ],
    "board.js": [
        "vendor/idiomorph-ext.min.js",
        "js/live.js",
        "js/ticking.js",
        "js/acting.js",
        "js/folding.js",
        "js/forecasts.js",
    ],
}
_YEAR = 365 * 24 * 60 * 60


@require_safe
@cache_control(public=True, max_age=_YEAR, immutable=True)
def bundle(request: HttpRequest, file: str) -> HttpResponse:
    """Serve a bundle of static files.

    Its address changes with any static file, so browsers may keep it for good.
    """
    if file == "site.css":
        return HttpResponse(_stylesheet(), content_type="text/css; charset=utf-8")
    if file in SCRIPTS:
        return HttpResponse(_script(file), content_type="text/javascript; charset=utf-8")
    raise Http404


@cache
def _stylesheet() -> str:
    found = sorted(path.stem for path in (settings.ASSETS_DIR / "static/css").glob("*.css"))
    names = dict.fromkeys([*FIRST_STYLESHEETS, *found])
    css = "\n".join(_read(f"css/{name}.css") for name in names if not name.startswith("admin"))
    return css.replace('url("../', f'url("{settings.STATIC_URL}')


@cache
def _script(name: str) -> str:
    """Libraries define globals. Our own files keep their names to themselves, as modules do."""
    return "\n".join(
        f'(() => {{"use strict";\n{_read(path)}}})();' if path.startswith("js/") else _read(path)
        for path in SCRIPTS[name]
    )


def _read(path: str) -> str:
    return Path(str(finders.find(path))).read_text(encoding="utf-8")
