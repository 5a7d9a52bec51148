import re

import yaml
from django.contrib.staticfiles import finders

from tests.support.install import PROJECT_DIR


def test_compose_passes_on_every_setting_in_the_manual():
    manual = (PROJECT_DIR / "docs/hosting.md").read_text()
    settings = set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE))
    compose = yaml.safe_load((PROJECT_DIR / "compose.yaml").read_text())
    passed = compose["services"]["web"]["environment"].keys()
    assert settings - passed == {"WOUNDCLOCK_DATA_DIR"}  # which the image sets


def test_every_static_file_that_a_template_names_is_there():
    templates = [path.read_text() for path in (PROJECT_DIR / "templates").rglob("*.html")]
    named = set(re.findall(r"static\('([^']+)'\)", "".join(templates)))
    assert named
    assert [name for name in named if not finders.find(name)] == []
