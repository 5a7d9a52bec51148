"""Turn each clock's set end into a plan that stops the clock."""

import json
from typing import Any

from django.db import migrations

from campaigns.transfer import version_1


def _dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def plan_the_ends(apps: Any, schema_editor: Any) -> None:
    parties = apps.get_model("campaigns", "Party").objects.exclude(ends_at=None)
    for party in parties.order_by("pk"):
        campaign = party.campaign
        state, entry = json.loads(campaign.state), campaign.log_version + 1
        party_state = state["parties"].get(party.key)
        if party_state and (made := version_1.plan_the_end(party_state, party.ends_at, entry)):
            action, event = made
            campaign.actions.create(do="plan", **action)
            columns = {name: event[name] for name in ("kind", "party", "at", "entry", "audience")}
            campaign.journal.create(action=action["key"], event=_dump(event), **columns)
            campaign.state, campaign.log_version = _dump(state), entry
            campaign.revision += 1
            campaign.save(update_fields=["state", "log_version", "revision"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0014_presets_and_claims")]

    operations = [migrations.RunPython(plan_the_ends)]
