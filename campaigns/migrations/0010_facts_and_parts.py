"""Store each body as a list of parts, and events and refusals as facts."""

import json
from collections.abc import Callable
from typing import Any

from django.db import migrations

from campaigns.transfer import version_1
from rules.quantities.dice_text import respelled

_BATCH = 200


def _rewrite(rows: Any, column: str, convert: Callable[[str], str]) -> None:
    keys = list(rows.exclude(**{column: ""}).values_list("pk", flat=True))
    for start in range(0, len(keys), _BATCH):
        batch = list(rows.filter(pk__in=keys[start : start + _BATCH]).only(column))
        for row in batch:
            setattr(row, column, convert(getattr(row, column)))
        rows.bulk_update(batch, [column])


def _as_json(convert: Callable[[Any], Any]) -> Callable[[str], str]:
    return lambda text: json.dumps(convert(json.loads(text)), separators=(",", ":"))


def _events(events: list[Any]) -> list[Any]:
    return list(map(version_1.convert_event, events))


def _news(news: dict[str, Any]) -> dict[str, Any]:
    return news | {"events": _events(news.get("events", []))}


def convert(apps: Any, schema_editor: Any) -> None:
    campaigns, checkpoints, journal, actions = (
        apps.get_model("campaigns", name).objects
        for name in ("Campaign", "Checkpoint", "JournalEntry", "Action")
    )
    _rewrite(campaigns, "state", _as_json(version_1.convert_state))
    _rewrite(campaigns, "untold", _as_json(_news))
    _rewrite(checkpoints, "state", _as_json(version_1.convert_state))
    _rewrite(journal, "event", _as_json(version_1.convert_event))
    _rewrite(journal, "run", _as_json(_events))
    _rewrite(actions, "dormant", version_1.convert_reason)
    for kind in ("Disease", "Poison"):
        _rewrite(apps.get_model("campaigns", kind).objects, "delay", respelled)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_plain_names")]

    operations = [migrations.RunPython(convert)]
