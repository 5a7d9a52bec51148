"""Compress checkpoints and rolls, and count what each campaign has stored."""

import json
import zlib
from typing import Any

from django.db import migrations
from django.db.models import Sum, TextField
from django.db.models.functions import Cast, Length

ROW_BYTES = 200


def pack(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.defer("state"):
        # One row at a time, since a campaign's may not fit in memory together.
        for pk in campaign.checkpoints.values_list("pk", flat=True):
            stored = campaign.checkpoints.filter(pk=pk)
            stored.update(packed_state=zlib.compress(stored.get().state.encode()))
        for pk in campaign.rolls.values_list("pk", flat=True):
            stored = campaign.rolls.filter(pk=pk)
            rolls = stored.get().results
            stored.update(
                count=len(rolls), packed_results=zlib.compress(json.dumps(rolls).encode())
            )
            campaign.rolls_recorded += len(rolls)
        entry = Length("event") + Length("run") + ROW_BYTES
        action = Length(Cast("steps", TextField())) + Length("note") + ROW_BYTES
        for rows, size in ((campaign.journal, entry), (campaign.actions, action)):
            campaign.size += rows.aggregate(size=Sum(size, default=0))["size"]
        campaign.save(update_fields=["size", "rolls_recorded"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0022_packed_history")]

    operations = [migrations.RunPython(pack)]
